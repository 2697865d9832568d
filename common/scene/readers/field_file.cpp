#include "common/scene/readers/field_file.h"

#include <fmt/format.h>

#include "common/math/noise.h"
#include "common/scene/meshes/mesh.h"
#include "common/system/text.h"

namespace rb {
namespace {

// A march evaluates every step, about `steepness` times as often. These keep a launch short.
constexpr int max_steps = 256;
constexpr float max_steepness = 10;

// As a fraction of a field's radius. It is well under a pixel, unless the camera is very near.
constexpr float relative_precision = 1e-4F;

// Where a shape stands. Scales are equal along all axes, since a non-uniform scale would distort
// distances.
struct Pose {
    float scale = 1;
    glm::mat3 turn{1};
    vec3 center{0};

    Pose with(const JsonValue& json) const {
        Pose inner = *this;
        if (auto factor = json.find("scale")) inner.scale *= factor->positive();
        if (auto rotate = json.find("rotate")) {
            inner.turn *= glm::mat3(rotation(rotate->three_numbers()));
        }
        if (auto move = json.find("translate")) {
            inner.center += turn * (scale * vec3(move->three_numbers()));
        }
        return inner;
    }

    FieldStep step(FieldOp op, vec3 size, float amount) const {
        return {op, scale * size, scale * amount, center, transpose(turn)};
    }
};

// What a shape's parent must know of it.
struct Extent {
    Box bounds;
    float steepness = 1;
    int stack_depth = 1;
};

Box grown(const Box& box, float margin) {
    return {box.low - margin, box.high + margin};
}

void allow_shape_keys(const JsonValue& json, std::vector<std::string> keys) {
    keys.insert(keys.end(), {"type", "noise", "scale", "rotate", "translate"});
    json.allow_only(keys);
}

// Its size as the steps have it, and how far it reaches from its centre.
struct Solid {
    FieldOp op;
    vec3 size;
    vec3 reach;
};

Solid read_solid(const JsonValue& json, const std::string& type) {
    const float radius = json.positive_or("radius", 1);
    if (type == "sphere") {
        allow_shape_keys(json, {"radius"});
        return {FieldOp::sphere, {radius, 0, 0}, vec3(radius)};
    }
    if (type == "torus") {
        allow_shape_keys(json, {"radius", "tube"});
        const float tube = json.positive_or("tube", radius / 4);
        return {FieldOp::torus, {radius, tube, 0}, vec3(radius, 0, radius) + tube};
    }
    if (type == "cylinder") {
        allow_shape_keys(json, {"radius", "height", "rounding"});
        const float half_height = json.positive_or("height", 1) / 2;
        return {FieldOp::cylinder, {radius, half_height, 0}, {radius, half_height, radius}};
    }
    allow_shape_keys(json, {"size", "rounding"});
    const std::optional<JsonValue> size = json.find("size");
    const vec3 half = size ? vec3(size->lengths()) / 2.0F : vec3(0.5F);
    return {FieldOp::box, half, half};
}

class FieldReader {
public:
    explicit FieldReader(std::vector<FieldStep>& steps) : steps_(steps) {}

    // Adds the steps that leave the shape's distance on the stack. `slack` is the greatest distance
    // that the shapes around it can turn into 0, by blending or by noise.
    Extent read(const JsonValue& json, const Pose& outer, float slack) {
        const std::string type = json["type"].one_of(
            {"sphere", "box", "torus", "cylinder", "union", "intersection", "subtraction"});
        const Pose pose = outer.with(json);
        const std::optional<JsonValue> noise = json.find("noise");
        const FieldStep roughen =
            noise ? read_noise(*noise, pose) : FieldStep{FieldOp::roughen, vec3(1)};
        slack += noise_amplitude * roughen.amount;

        const std::map<std::string, FieldOp> ops{{"union", FieldOp::unite},
                                                 {"intersection", FieldOp::intersect},
                                                 {"subtraction", FieldOp::subtract}};
        Extent extent = ops.contains(type) ? read_group(json, ops.at(type), pose, slack)
                                           : read_leaf(json, type, pose, slack);
        if (!noise) return extent;
        steps_.push_back(roughen);
        extent.steepness += noise_max_slope * roughen.amount / roughen.size.x;
        if (extent.steepness > max_steepness) {
            noise->fail("it is too deep for its size: keep the depth under three times the size");
        }
        return extent;
    }

private:
    static FieldStep read_noise(const JsonValue& json, const Pose& pose) {
        json.allow_only({"size", "depth"});
        return pose.step(FieldOp::roughen, {json["size"].positive(), 0, 0},
                         json["depth"].not_negative());
    }

    Extent read_leaf(const JsonValue& json, const std::string& type, const Pose& pose,
                     float slack) {
        const auto [op, size, reach] = read_solid(json, type);
        float rounding = 0;
        if (auto value = json.find("rounding")) {
            rounding = value->not_negative();
            if (any(greaterThan(vec3(rounding), reach))) {
                value->fail("it is more than half the shape's size");
            }
        }
        steps_.push_back(pose.step(op, max(size - rounding, 0.0F), rounding));

        const glm::mat3& turn = pose.turn;
        const vec3 half = pose.scale * glm::mat3(abs(turn[0]), abs(turn[1]), abs(turn[2])) * reach;
        return {grown({pose.center - half, pose.center + half}, slack)};
    }

    Extent read_group(const JsonValue& json, FieldOp op, const Pose& pose, float slack) {
        allow_shape_keys(json, {"shapes", "blend"});
        const std::vector<JsonValue> shapes = json["shapes"].elements();
        if (shapes.empty()) json["shapes"].fail("expected at least one shape");
        const std::optional<JsonValue> blend = json.find("blend");
        const FieldStep combine = pose.step(op, vec3(0), blend ? blend->not_negative() : 0);
        // However many shapes are blended, the result stays within the blend's width of the least.
        if (op == FieldOp::unite) slack += combine.amount;

        Extent whole = read(shapes.front(), pose, slack);
        for (std::size_t i = 1; i < shapes.size(); ++i) {
            const Extent part = read(shapes[i], pose, slack);
            steps_.push_back(combine);
            whole.steepness = std::max(whole.steepness, part.steepness);
            whole.stack_depth = std::max(whole.stack_depth, 1 + part.stack_depth);
            if (op == FieldOp::unite) whole.bounds.add(part.bounds);
            if (op == FieldOp::intersect) {
                const vec3 low = max(whole.bounds.low, part.bounds.low);
                whole.bounds = {low, max(low, min(whole.bounds.high, part.bounds.high))};
            }
        }
        if (whole.stack_depth > field_stack_size) {
            json.fail(fmt::format("shapes are nested more than {} deep", field_stack_size));
        }
        return whole;
    }

    std::vector<FieldStep>& steps_;
};

}  // namespace

void add_field(Scene& scene, const JsonValue& object, int material) {
    const auto first = static_cast<int>(scene.field_steps.size());
    const Extent extent =
        FieldReader(scene.field_steps).read(object["shape"], Pose().with(object), 0);
    const int count = static_cast<int>(scene.field_steps.size()) - first;
    if (count > max_steps) {
        object["shape"].fail(fmt::format(
            "it has more than {} shapes and operations; make it several objects", max_steps));
    }
    const float farthest =
        std::max(largest_magnitude(extent.bounds.low), largest_magnitude(extent.bounds.high));
    if (!(farthest <= farthest_coordinate)) {
        object.fail(
            fmt::format("it reaches beyond the largest coordinate, {:g}", farthest_coordinate));
    }
    const float precision = std::max(relative_precision * length(extent.bounds.size()) / 2,
                                     4 * rounding_margin * farthest);
    scene.fields.push_back(
        {first, count, material, grown(extent.bounds, 2 * precision), extent.steepness, precision});
}

}  // namespace rb
