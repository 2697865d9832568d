#include "common/scene/readers/scene_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/scene/generators/colonnade.h"
#include "common/scene/generators/knot.h"
#include "common/scene/generators/solids.h"
#include "common/scene/generators/thin_shapes.h"
#include "common/scene/generators/waves.h"
#include "common/scene/meshes/polygon.h"
#include "common/scene/meshes/vast_shapes.h"
#include "common/scene/readers/environment_file.h"
#include "common/scene/readers/field_file.h"
#include "common/scene/readers/light_file.h"
#include "common/scene/readers/material_file.h"
#include "common/scene/readers/model.h"
#include "common/system/errors.h"

namespace rb {
namespace {

constexpr int format_version = 1;
constexpr int default_knot_triangles = 100'000;
constexpr float default_wave_length = 0.2F;
constexpr int default_spokes = 36;
constexpr int default_torus_sides = 32;
constexpr int max_torus_sides = 2000;
constexpr int max_columns = 1000;
constexpr int max_thin_shapes = 100'000;

Camera read_camera(const JsonValue& json) {
    json.allow_only({"eye", "target", "up", "fov", "lens_radius", "focus_distance"});
    Camera camera;
    if (auto eye = json.find("eye")) camera.eye = eye->three_numbers();
    if (auto target = json.find("target")) camera.target = target->three_numbers();
    if (auto up = json.find("up")) camera.up = up->three_numbers();
    if (auto fov = json.find("fov")) camera.fov_degrees = fov->positive();
    if (auto radius = json.find("lens_radius")) camera.lens_radius = radius->not_negative();
    if (auto focus = json.find("focus_distance")) camera.focus_distance = focus->positive();
    return camera;
}

Placement read_placement(const JsonValue& json) {
    Placement placement;
    if (auto scale = json.find("scale")) {
        placement.scale = scale->one_or_three_numbers();
        if (any(equal(placement.scale, glm::dvec3(0)))) scale->fail("a scale must not be 0");
    }
    if (auto rotate = json.find("rotate")) placement.rotate_degrees = rotate->three_numbers();
    if (auto translate = json.find("translate")) placement.translate = translate->three_numbers();
    if (auto normals = json.find("normals")) {
        placement.flat_normals = normals->one_of({"file", "flat"}) == "flat";
    }
    return placement;
}

// The number of wires or spokes.
int count_in(const JsonValue& json, const std::string& key, int least, int default_count) {
    const std::optional<JsonValue> count = json.find(key);
    return count ? count->whole_number(least, max_thin_shapes) : default_count;
}

Rail read_rail(const JsonValue& json) {
    const std::vector<JsonValue> points = json.elements();
    if (points.empty() || points.size() > 2) {
        json.fail("expected a list of one or two points, as in [[0, 0, 0], [1, 0, 0]]");
    }
    return {points.front().three_numbers(), points.back().three_numbers()};
}

// `count` colours, which pass evenly through those of the list and back to its first.
std::vector<Rgb> read_gradient(const JsonValue& json, std::size_t count) {
    std::vector<Rgb> stops;
    for (const JsonValue& stop : json.elements()) {
        stops.push_back(stop.color());
    }
    if (stops.empty()) json.fail("expected a list of colours, as in [[1, 0, 0], [0, 0, 1]]");
    std::vector<Rgb> colors(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t stop = i * stops.size() / count;
        const float fraction = static_cast<float>(i * stops.size() % count) / count;
        colors[i] = mix(stops[stop], stops[(stop + 1) % stops.size()], fraction);
    }
    return colors;
}

class SceneReader {
public:
    explicit SceneReader(const SceneSource& source) : source_(source) {}

    Scene read() && {
        const JsonValue json = JsonValue::parse(source_.text, source_.origin);
        if (auto version = json.find("version"); version && version->number() != format_version) {
            version->fail(fmt::format("this Renderbook reads version {} only", format_version));
        }
        json.allow_only({"version", "camera", "background", "environment", "ambient", "materials",
                         "objects", "lights"});

        scene_.transport = source_.transport;
        if (auto camera = json.find("camera")) scene_.camera = read_camera(*camera);
        scene_.camera = source_.framing.applied_to(scene_.camera);
        if (auto environment = json.find("environment");
            environment && !source_.framing.environment) {
            if (json.find("background")) {
                environment->fail("it takes the place of `background`, so leave that out");
            }
            read_environment(*environment, source_, scene_);
        }
        if (auto background = json.find("background")) scene_.background = background->color();
        if (auto ambient = json.find("ambient")) scene_.ambient = ambient->color();
        if (auto materials = json.find("materials")) {
            for (const auto& [name, material] : materials->members()) {
                named_materials_[name] = read_material(material, source_, scene_);
            }
        }
        default_material_ = add_material(scene_, {});
        const std::optional<JsonValue> lights = json.find("lights");
        const bool has_field = lights && read_lights(*lights, scene_);
        if (auto objects = json.find("objects")) {
            for (const JsonValue& object : objects->elements()) {
                read_object(object);
            }
        }
        cut_vast_spheres(scene_);
        if (source_.transport == Transport::rasterized) {
            tessellate_spheres(scene_);
            if (!has_field) {
                scene_.light_field.box = room_for_lights(scene_.models.bounds, scene_.camera);
            }
        }
        return std::move(scene_);
    }

private:
    void read_object(const JsonValue& json) {
        const std::map<std::string, void (SceneReader::*)(const JsonValue&)> readers{
            {"sphere", &SceneReader::read_sphere},       {"quad", &SceneReader::read_quad},
            {"polygon", &SceneReader::read_polygon},     {"box", &SceneReader::read_box},
            {"torus", &SceneReader::read_torus},         {"mesh", &SceneReader::read_mesh},
            {"knot", &SceneReader::read_knot},           {"fan", &SceneReader::read_fan},
            {"wires", &SceneReader::read_wires},         {"sdf", &SceneReader::read_sdf},
            {"colonnade", &SceneReader::read_colonnade}, {"waves", &SceneReader::read_waves}};
        (this->*json["type"].one_of(readers))(json);
    }

    int material_of(const JsonValue& object) const {
        const std::optional<JsonValue> name = object.find("material");
        if (!name) return default_material_;
        const auto known = named_materials_.find(name->text());
        return known != named_materials_.end() ? known->second : name->one_of(named_materials_);
    }

    void require_no_image(const JsonValue& object) const {
        const int material = material_of(object);
        if (scene_.materials[material].texture.type == TextureType::image ||
            scene_.details[material].has_map()) {
            object["material"].fail("it has an image, and this object has no texture coordinates");
        }
    }

    // Adds a mesh with one material, placed as the object says.
    void add_object(const JsonValue& json, Mesh mesh, bool is_flat = false) {
        if (mesh.uvs.empty()) require_no_image(json);
        if (auto colors = json.find("colors")) {
            mesh.colors = read_gradient(*colors, mesh.positions.size());
        }
        Placement placement = read_placement(json);
        placement.material = material_of(json);
        placement.flat_normals = placement.flat_normals || is_flat;
        add_mesh(scene_, std::move(mesh), placement);
    }

    void read_sphere(const JsonValue& json) {
        json.allow_only({"type", "material", "center", "radius"});
        Sphere sphere{.center = vec3(0), .radius = 1};
        if (auto center = json.find("center")) sphere.center = center->three_numbers();
        if (auto radius = json.find("radius")) sphere.radius = radius->positive();
        if (largest_magnitude(sphere.center) + sphere.radius > farthest_coordinate) {
            json.fail(
                fmt::format("it reaches beyond the largest coordinate, {:g}", farthest_coordinate));
        }
        scene_.spheres.push_back(sphere);
        scene_.sphere_materials.push_back(material_of(json));
    }

    void read_quad(const JsonValue& json) {
        json.allow_only({"type", "material", "corner", "edge_u", "edge_v"});
        Mesh mesh;
        const glm::dvec3 corner = json["corner"].three_numbers();
        add_quad(mesh, corner, json["edge_u"].three_numbers(), json["edge_v"].three_numbers());
        add_object(json, mesh, /*is_flat=*/true);
    }

    void read_polygon(const JsonValue& json) {
        json.allow_only({"type", "material", "corners", "colors"});
        Mesh mesh;
        std::vector<Corner> corners;
        for (const JsonValue& corner : json["corners"].elements()) {
            corners.push_back({static_cast<int>(mesh.positions.size())});
            mesh.positions.push_back(corner.three_numbers());
        }
        if (corners.size() < 3) json["corners"].fail("a polygon needs at least 3 corners");
        if (auto colors = json.find("colors");
            colors && colors->elements().size() != corners.size()) {
            colors->fail(
                fmt::format("expected a colour for each of the {} corners", corners.size()));
        }
        add_polygon(mesh, corners, 0);
        add_object(json, mesh, /*is_flat=*/true);
    }

    void read_box(const JsonValue& json) {
        json.allow_only({"type", "material", "size", "scale", "rotate", "translate"});
        const std::optional<JsonValue> size = json.find("size");
        add_object(json, make_box(size ? size->lengths() : glm::dvec3(1)), /*is_flat=*/true);
    }

    void read_torus(const JsonValue& json) {
        json.allow_only({"type", "material", "radius", "tube", "sides", "colors", "normals",
                         "scale", "rotate", "translate"});
        const float radius = json.positive_or("radius", 1);
        const std::optional<JsonValue> sides = json.find("sides");
        add_object(json, make_torus(radius, json.positive_or("tube", radius / 4),
                                    sides ? sides->whole_number(3, max_torus_sides)
                                          : default_torus_sides));
    }

    void read_mesh(const JsonValue& json) {
        json.allow_only({"type", "material", "file", "normals", "scale", "rotate", "translate"});
        const fs::path path = source_.path_of(json["file"]);
        const Placement placement = read_placement(json);
        const bool has_material = json.find("material").has_value();
        Model model =
            read_model(path, has_material ? ModelMaterials::ignore : ModelMaterials::read);
        if (has_material) {
            add_object(json, std::move(model.mesh));
        } else {
            add_mesh(scene_, std::move(model.mesh), placement);
        }
        add_lights(scene_, model, placement);
    }

    void read_knot(const JsonValue& json) {
        json.allow_only(
            {"type", "material", "triangles", "colors", "normals", "scale", "rotate", "translate"});
        int count = default_knot_triangles;
        if (auto triangles = json.find("triangles")) {
            count = triangles->whole_number(0, max_knot_triangles);
        }
        Mesh mesh = make_knot(source_.knot_triangles.value_or(count));
        if (source_.model) {
            mesh = in_place_of(mesh, read_model(*source_.model, ModelMaterials::ignore).mesh);
        }
        add_object(json, std::move(mesh));
    }

    void read_waves(const JsonValue& json) {
        json.allow_only(
            {"type", "material", "length", "height", "normals", "scale", "rotate", "translate"});
        const float length = json.positive_or("length", default_wave_length);
        if (length < min_wave_length) {
            json["length"].fail(fmt::format("it must be at least {:g}", min_wave_length));
        }
        scene_.details[material_of(json)].is_liquid_surface = true;
        add_object(json, make_waves(length, json.positive_or("height", length / 20)));
    }

    void read_fan(const JsonValue& json) {
        json.allow_only({"type", "material", "spokes", "scale", "rotate", "translate"});
        add_object(json, make_fan(count_in(json, "spokes", 2, default_spokes)), /*is_flat=*/true);
    }

    void read_wires(const JsonValue& json) {
        json.allow_only(
            {"type", "material", "from", "to", "count", "radius", "scale", "rotate", "translate"});
        add_object(json, make_wires(read_rail(json["from"]), read_rail(json["to"]),
                                    count_in(json, "count", 1, 1), json["radius"].positive()));
    }

    void read_colonnade(const JsonValue& json) {
        json.allow_only({"type", "material", "columns", "spacing", "height", "radius", "scale",
                         "rotate", "translate"});
        Colonnade row;
        if (auto columns = json.find("columns")) {
            row.columns = columns->whole_number(1, max_columns);
        }
        row.spacing = json.positive_or("spacing", row.spacing);
        row.height = json.positive_or("height", row.height);
        row.radius = json.positive_or("radius", row.radius);
        if (row.spacing < column_width * row.radius ||
            row.height < min_column_height * row.radius) {
            json.fail(
                fmt::format("its columns are too thick: the spacing must be at least {:g} radii, "
                            "and the height {:g}",
                            column_width, min_column_height));
        }
        add_object(json, make_colonnade(row));
    }

    void read_sdf(const JsonValue& json) {
        json.allow_only({"type", "material", "shape", "scale", "rotate", "translate"});
        if (!has_bounces(source_.transport)) {
            refuse(json["type"], "path tracing and photon mapping");
        }
        const bool emits = scene_.materials[material_of(json)].emission != Rgb(0);
        if (emits && source_.transport == Transport::photons) {
            json["material"].fail(
                "this lab cannot send photons from a distance field; path tracing can light a "
                "scene with one");
        }
        const MaterialDetails& details = scene_.details[material_of(json)];
        if (details.may_be_cut_out() || details.is_thin) {
            json["material"].fail(
                "a distance field is solid, so it cannot be thin or have an alpha");
        }
        require_no_image(json);
        add_field(scene_, json, material_of(json));
    }

    const SceneSource& source_;
    Scene scene_;
    std::map<std::string, int> named_materials_;
    int default_material_ = 0;
};

}  // namespace

fs::path SceneSource::path_of(const JsonValue& file) const {
    std::string name = file.text();
    std::ranges::replace(name, '\\', '/');
    return folder / name;
}

void refuse(const JsonValue& word, const std::string& able_techniques) {
    word.fail(
        fmt::format("this lab cannot render {}; {} can", in_quotes(word.text()), able_techniques));
}

Scene read_scene(const SceneSource& source) {
    return SceneReader(source).read();
}

}  // namespace rb
