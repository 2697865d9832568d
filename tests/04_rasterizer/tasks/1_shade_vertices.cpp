#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "tests/04_rasterizer/tasks/triangles.h"
#include "tests/grader/cameras.h"
#include "tests/grader/elements.h"
#include "tests/support/dice.h"

namespace rb::rasterizer {
namespace {

using namespace grader;

enum class Mistake {
    matrices_swapped,
    eye_not_rotated,
    rotated_backwards,
    mirrored,
    up_as_given,
    fov_in_degrees,
    fov_not_halved,
    aspect_inverted,
    aspect_left_out,
    forward_for_back,
    w_negated,
    z_of_opengl,
    model_left_out,
    first_object_only,
    normal_by_model,
    normal_not_transposed,
    normal_not_unit,
    zero_normal_divided,
};

struct Vertex {
    vec4 clip;
    Varyings varyings;
};

struct Case {
    static inline const std::vector<Suspect> suspects{
        {Mistake::matrices_swapped,
         "You multiply view * projection. The matrix nearest to the point acts first."},
        {Mistake::eye_not_rotated,
         "Your view matrix rotates first and then subtracts the eye. Each row must end in "
         "-dot(axis, eye)."},
        {Mistake::rotated_backwards,
         "Your view matrix has the camera's axes as columns, so it rotates the wrong way. They "
         "must be its rows."},
        {Mistake::mirrored,
         "The picture is mirrored. Swap the two vectors in the cross product that gives `right`."},
        {Mistake::up_as_given,
         "You use camera.up as it is, but it need not be perpendicular to the view direction. Take "
         "the cross product of the other two axes."},
        {Mistake::fov_in_degrees, "The tangent gets degrees. It needs radians."},
        {Mistake::fov_not_halved, "The picture is zoomed out. The tangent needs half of the fov."},
        {Mistake::aspect_inverted,
         "x is multiplied by the aspect ratio. A wider image must make x smaller, so divide by "
         "it."},
        {Mistake::aspect_left_out, "The picture is too wide. Divide x by the aspect ratio."},
        {Mistake::forward_for_back,
         "What is ahead comes out behind. The view matrix's third row points back, from the target "
         "to the eye."},
        {Mistake::w_negated,
         "Your w is negative ahead of the eye. The view looks down -z, so w is -z."},
        {Mistake::z_of_opengl,
         "Your z is OpenGL's, with z / w from -1 to 1. Here it runs from 1 at `near` to 0 at "
         "`far`."},
        {Mistake::model_left_out,
         "Your clip positions leave out the model matrix. Project the position in world space."},
        {Mistake::first_object_only,
         "Every vertex gets the first object's matrix. Look it up by models.objects[i]."},
        {Mistake::normal_by_model,
         "Your normals go through the model matrix, which tilts them on a stretched object. They "
         "need its inverse, transposed."},
        {Mistake::normal_not_transposed,
         "Your normal matrix is the inverse alone, which rotates normals the wrong way. Transpose "
         "it."},
        {Mistake::normal_not_unit, "Your normals keep the matrix's scale. Give them length 1."},
        {Mistake::zero_normal_divided,
         "A zero normal becomes NaN in normalize. Use direction_or."}};

    Frustum frustum{{.eye = {0, 0, 0}, .target = {0, 0, -1}, .fov_degrees = 90}, 1, 1, 11};
    Models models{};

    void add_object(const mat4& matrix, int vertices) {
        Dice dice(models.positions.size());
        for (int i = 0; i < vertices; ++i) {
            models.positions.push_back(i == 0 ? vec3(1, 2, -4) : dice.point(5));
            models.normals.push_back(i == 0 ? vec3(0.6F, 0.8F, 0) : dice.direction());
            models.colors.push_back(abs(dice.point(1)));
            models.uvs.emplace_back(dice.point(2));
            models.objects.push_back(static_cast<int>(models.model_matrices.size()));
        }
        models.model_matrices.push_back(matrix);
    }

    static std::vector<Vertex> joined(const std::vector<vec4>& clip,
                                      const std::vector<Varyings>& varyings) {
        std::vector<Vertex> vertices(clip.size());
        for (std::size_t i = 0; i < clip.size(); ++i) {
            vertices[i] = {clip[i], varyings[i]};
        }
        return vertices;
    }

    std::vector<Vertex> run(Trial& trial) const {
        const ShadedVertices result = run_shade_vertices(trial, frustum, models);
        const std::vector<vec4> clip = result.clip_positions.download();
        return joined(clip, result.varyings.download());
    }

    std::vector<Vertex> expected() const {
        const TestMesh mesh = by_reference::shade_vertices(frustum, models);
        return joined(mesh.clip_positions, mesh.varyings);
    }

    mat4 view(Mistakes mistakes) const {
        const Camera& camera = frustum.camera;
        const vec3 back = mistakes.unit("the view's `back`", camera.eye - camera.target);
        const vec3 right = mistakes.unit("the view's `right`", cross(camera.up, back));
        const mat4 axes(mat3(mistakes.has(Mistake::mirrored) ? -right : right,
                             mistakes.has(Mistake::up_as_given)
                                 ? camera.up
                                 : mistakes.step("the view's `up`", cross(back, right)),
                             mistakes.has(Mistake::forward_for_back) ? -back : back));
        const mat4 rotation = mistakes.has(Mistake::rotated_backwards) ? axes : transpose(axes);
        const mat4 shift = glm::translate(mat4(1), -camera.eye);
        mat4 matrix = mistakes.has(Mistake::eye_not_rotated) ? shift * rotation : rotation * shift;
        matrix[3] = {mistakes.step("the view matrix's last column", vec3(matrix[3])), 1};
        return mistakes.is("the view matrix", "is transposed: mat4() takes columns")
                   ? transpose(matrix)
                   : matrix;
    }

    mat4 projection(Mistakes mistakes) const {
        auto [camera, aspect, near, far] = frustum;
        if (mistakes.has(Mistake::aspect_left_out)) aspect = 1;
        const float fov = mistakes.has(Mistake::fov_in_degrees) ? camera.fov_degrees
                                                                : glm::radians(camera.fov_degrees);
        const float focal =
            1 / tangent_of(mistakes.has(Mistake::fov_not_halved) ? fov : fov / 2, mistakes);
        const vec2 z = mistakes.has(Mistake::z_of_opengl)
                           ? vec2(-far - near, -2 * far * near)
                           : mistakes.step("the `near` in the projection's z row", near) *
                                 vec2(1, mistakes.step("the `far` in the projection's z row", far));
        const float span = mistakes.is("far - near", "is a sum")
                               ? far + near
                               : mistakes.step("far - near", far - near);
        const vec2 scale = mistakes.step(
            "the projection's scale of x and y",
            vec2(mistakes.has(Mistake::aspect_inverted) ? focal * aspect : focal / aspect, focal));
        const mat4 rows(
            vec4(scale.x, 0, 0, 0), vec4(0, scale.y, 0, 0),
            vec4(0, 0, mistakes.step("the third entry of the projection's z row", z.x / span),
                 mistakes.step("the last entry of the projection's z row", z.y / span)),
            vec4(0, 0, mistakes.has(Mistake::w_negated) ? 1 : -1,
                 mistakes.step("the last entry of the projection's w row", 0.0F)));
        return mistakes.is("the projection matrix", "is transposed: mat4() takes columns")
                   ? rows
                   : transpose(rows);
    }

    Vertex model(int i, Mistakes mistakes) const {
        const mat4 matrix =
            models.model_matrices[mistakes.has(Mistake::first_object_only) ? 0 : models.objects[i]];
        const vec4 local(models.positions[i], mistakes.step("a position's w", 1.0F));
        mat3 for_normals = inverse(mat3(matrix));
        if (!mistakes.has(Mistake::normal_not_transposed)) for_normals = transpose(for_normals);
        if (mistakes.has(Mistake::normal_by_model)) for_normals = mat3(matrix);
        if (mistakes.is("the normal matrix", "is transposed, but not inverted")) {
            for_normals = transpose(mat3(matrix));
        }
        if (mistakes.is("the normal matrix", "is left out")) for_normals = mat3(1);
        vec3 normal = for_normals * models.normals[i];
        if (!mistakes.has(Mistake::normal_not_unit)) normal = direction_or(normal, vec3(0));
        if (mistakes.has(Mistake::zero_normal_divided)) normal = normalize(normal);

        const mat4 both = mistakes.has(Mistake::matrices_swapped)
                              ? view(mistakes) * projection(mistakes)
                              : projection(mistakes) * view(mistakes);
        const vec4 placed = mistakes.has(Mistake::model_left_out) ? local : matrix * local;
        const vec4 clip = mistakes.is("the view matrix", "is left out")
                              ? projection(mistakes) * placed
                              : both * placed;
        vec3 position(matrix * local);
        if (mistakes.is("the varyings' position", "is the clip position")) position = clip;
        if (mistakes.is("the varyings' position", "leaves out the model matrix")) position = local;
        return {clip, {position, normal, models.colors[i], models.uvs[i]}};
    }

    // The inputs have up to two digits before the decimal point, and a float has seven in all.
    static bool is_same_position(vec4 actual, vec4 expected) {
        const float tolerance = 1e-3F * std::max(1.0F, length(expected) / 10);
        return is_alike(vec3(actual), vec3(expected), tolerance) &&
               is_near(actual.w, expected.w, tolerance);
    }

    static bool agree(int /*i*/, const Vertex& actual, const Vertex& expected) {
        return is_same_position(actual.clip, expected.clip) &&
               is_near(actual.varyings.position, expected.varyings.position, 1e-3F) &&
               is_alike(actual.varyings.normal, expected.varyings.normal, 1e-4F) &&
               actual.varyings.color == expected.varyings.color &&
               actual.varyings.uv == expected.varyings.uv;
    }

    static Quantities fields(int /*i*/, const Vertex& vertex) {
        Quantities all = fields_of(vertex.varyings);
        all.emplace_back("the clip position", vertex.clip);
        return all;
    }

    Ingredients ingredients(int i) const {
        return {
            .factors = {{"the position in object space", models.positions[i]},
                        {"the normal in object space", models.normals[i]},
                        {"tan(fov / 2)", std::tan(glm::radians(frustum.camera.fov_degrees) / 2)},
                        {"the aspect ratio", frustum.aspect},
                        {"`near`", frustum.near}},
            .terms = {
                {"the model matrix's translation", models.model_matrices[models.objects[i]][3]}}};
    }

    void vary(Variations& vary) {
        vary.of("`near`", frustum.near);
        vary.of("`far`", frustum.far);
        vary.of("the fov", frustum.camera.fov_degrees);
        const auto& [camera, aspect, near, far] = frustum;
        vary.as_if("`near` and `far` are swapped.", frustum, {camera, aspect, far, near});
        std::vector<mat4> transposed = models.model_matrices;
        std::ranges::for_each(transposed, [](mat4& matrix) { matrix = transpose(matrix); });
        vary.as_if("each model matrix is transposed. The matrix goes on the left of the vector.",
                   models.model_matrices, transposed);
    }

    Mismatch describe(int i, const Vertex& actual, const Vertex& expected) const {
        const mat4 rows = transpose(models.model_matrices[models.objects[i]]);
        const auto [camera, aspect, near, far] = frustum;
        const std::string input = fmt::format(
            "vertex {} of {}: position {}, normal {}\n"
            "its model matrix has the rows {} {} {}",
            i, models.positions.size(), grader::text_of(models.positions[i]),
            grader::text_of(models.normals[i]), text_of(rows[0]), text_of(rows[1]),
            text_of(rows[2]));
        if (!is_same_position(actual.clip, expected.clip)) {
            return {fmt::format(
                        "{}\neye {}, target {}, up {}, fov {:g}, aspect {:g}, near {:g}, far {:g}",
                        input, grader::text_of(camera.eye), grader::text_of(camera.target),
                        grader::text_of(camera.up), camera.fov_degrees, aspect, near, far),
                    "clip position " + text_of(expected.clip),
                    "clip position " + text_of(actual.clip)};
        }
        return {input, text_of(expected.varyings), text_of(actual.varyings)};
    }
};

const Frustum rotated{{{3, 2, 5}, {-1, 0.5F, -2}, {0.2F, 2, 0}, 35}, 67.0F / 41, 0.5F, 30};

mat4 placed(vec3 scale, float angle, vec3 position) {
    return glm::scale(glm::rotate(glm::translate(mat4(1), position), angle, vec3(1, 2, 3)), scale);
}

Case with_object(const mat4& matrix, int vertices = 3) {
    Case inputs;
    inputs.add_object(matrix, vertices);
    return inputs;
}

TEST_CASE("a camera at the origin, and a model matrix that does nothing", "[4.1]") {
    isolate("a view matrix and a model matrix that do nothing",
            "Check the rows of the projection matrix, that a matrix goes on the left of a vector, "
            "and that a position has a w of 1.");
    check_elements(with_object(mat4(1)));
}

TEST_CASE("a wide image and a narrow view", "[4.1]") {
    isolate("an aspect ratio and a `near` other than 1, and a fov other than 90 degrees",
            "Check where each goes in the projection matrix.");
    Case inputs = with_object(mat4(1));
    inputs.frustum = {{.eye = vec3(0), .target = {0, 0, -3}, .fov_degrees = 30}, 2, 0.5F, 20};
    check_elements(inputs);
}

TEST_CASE("a camera that is moved, rotated and tilted", "[4.1]") {
    isolate("a camera that is moved and rotated",
            "Check the view matrix: its rows are three axes of length 1, and each ends in "
            "-dot(axis, eye).");
    Case inputs = with_object(mat4(1));
    inputs.frustum = rotated;
    check_elements(inputs);
}

TEST_CASE("an object that is rotated and moved", "[4.1]") {
    isolate("a model matrix that rotates and translates",
            "Positions go through all of it, and normals through its 3x3 part only.");
    check_elements(with_object(placed(vec3(1), 1, {-3, 1, 2})));
}

TEST_CASE("an object that is stretched, and one that is mirrored", "[4.1]") {
    isolate("a model matrix that stretches",
            "Normals need the transpose of its inverse, and then length 1.");
    check_elements(with_object(glm::scale(mat4(1), {4, 1, 1})));
    check_elements(with_object(placed({-2, 0.5F, 1}, 2, {1, 0, -4})));
}

TEST_CASE("a normal that is zero", "[4.1]") {
    Case inputs = with_object(mat4(1));
    inputs.models.normals[0] = vec3(0);
    check_elements(inputs);
}

TEST_CASE("no vertices, and then 1025 objects with 3075 vertices", "[4.1]") {
    isolate("many objects",
            "A vertex takes both matrices of models.objects[i], and each object needs a thread.");
    Case inputs{rotated};
    check_elements(inputs);
    for (int i = 0; i < 1025; ++i) {
        inputs.add_object(placed({1, 2, 0.5F + i % 3}, 0.1F * i, vec3(i % 5)), 3);
    }
    check_elements(inputs);
}

TEST_CASE("each vertex is shaded by a thread of its own", "[4.1][essential]") {
    const Case inputs = with_object(mat4(1), 4096);
    Trial trial;
    run_shade_vertices(trial, inputs.frustum, inputs.models).varyings->require_thread_per_element();
}

}  // namespace
}  // namespace rb::rasterizer
