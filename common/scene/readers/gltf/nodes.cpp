#include "common/scene/readers/gltf/nodes.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "common/scene/readers/decoded_mesh.h"
#include "common/scene/readers/gltf/accessor.h"

namespace rb::gltf {
namespace {

using glm::dmat4;
using glm::dvec3;
using glm::dvec4;

constexpr int no_parent = -1;
const dvec4 no_rotation(0, 0, 0, 1);

// The rotation is a quaternion, with its real part last.
dmat4 transform_of(dvec3 translation, dvec4 rotation, dvec3 scale) {
    const glm::dquat turn = normalize(glm::dquat(rotation.w, dvec3(rotation)));
    return glm::scale(glm::translate(dmat4(1), translation) * mat4_cast(turn), scale);
}

dmat4 local_transform(const JsonValue& node) {
    const std::optional<JsonValue> list = node.find("matrix");
    if (!list) {
        return transform_of(vector_or(node, "translation", dvec3(0)),
                            vector_or(node, "rotation", no_rotation),
                            vector_or(node, "scale", dvec3(1)));
    }
    const JsonList numbers = list->elements();
    if (numbers.size() != 16) list->fail("expected 16 numbers");
    dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) {
        matrix[i / 4][i % 4] = numbers[i].number();
    }
    return matrix;
}

struct Links {
    std::vector<int> parents;
    std::vector<std::vector<int>> children;
};

Links read_links(const JsonList& nodes) {
    Links links{std::vector(nodes.size(), no_parent), std::vector<std::vector<int>>(nodes.size())};
    for (int node = 0; node < std::ssize(nodes); ++node) {
        for (const JsonValue& reference : list_of(nodes[node], "children")) {
            const int child = index_in(nodes, reference);
            if (links.parents[child] != no_parent) reference.fail("that node already has a parent");
            links.parents[child] = node;
            links.children[node].push_back(child);
        }
    }
    return links;
}

// A breadth-first search from the roots, which no depth can overflow. It never reaches a cycle.
std::vector<int> parents_first(const Document& document, const Links& links) {
    std::vector<int> order;
    for (int node = 0; node < std::ssize(links.parents); ++node) {
        if (links.parents[node] == no_parent) order.push_back(node);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::vector<int>& children = links.children[order[i]];
        order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() < links.parents.size()) {
        document.root["nodes"].fail("they form a cycle: a node is its own ancestor");
    }
    return order;
}

// For each node, whether the scene lists it.
std::vector<bool> listed_in_scene(const Document& document) {
    const JsonList scenes = list_of(document.root, "scenes");
    std::vector<bool> is_listed(document.nodes.size(), scenes.empty());
    if (scenes.empty()) return is_listed;

    const std::optional<JsonValue> chosen = document.root.find("scene");
    for (const JsonValue& node : list_of(chosen ? item_in(scenes, *chosen) : scenes[0], "nodes")) {
        is_listed[index_in(document.nodes, node)] = true;
    }
    return is_listed;
}

}  // namespace

Hierarchy read_hierarchy(const Document& document) {
    if (document.nodes.size() > max_nodes) {
        document.root["nodes"].fail(fmt::format("a model may have {}", with_commas(max_nodes)));
    }
    const Links links = read_links(document.nodes);
    std::vector<bool> is_shown = listed_in_scene(document);
    Hierarchy hierarchy{std::vector(document.nodes.size(), dmat4(1)), {}};
    for (const int node : parents_first(document, links)) {
        dmat4& to_world = hierarchy.to_world[node];
        to_world = local_transform(document.nodes[node]);
        if (const int parent = links.parents[node]; parent != no_parent) {
            to_world = hierarchy.to_world[parent] * to_world;
            if (is_shown[parent]) is_shown[node] = true;
        }
        for (int column = 0; column < 4; ++column) {
            if (is_finite(to_world[column])) continue;
            document.nodes[node].fail("its transform is too large for a float");
        }
        if (is_shown[node]) hierarchy.scene.push_back(node);
    }
    return hierarchy;
}

std::vector<dmat4> read_instances(Document& document, const JsonValue& node,
                                  std::int64_t& instance_count) {
    const JsonValue attributes =
        object_of(extension_of(node, "EXT_mesh_gpu_instancing"), "attributes");
    std::optional<int> count;
    const auto read = [&](const std::string& name, int width) {
        const std::optional<JsonValue> reference = attributes.find(name);
        if (!reference) return std::vector<double>{};
        const Accessor accessor = find_accessor(document, *reference, width, width);
        if (count.value_or(accessor.count) != accessor.count) {
            attributes.fail("their counts differ");
        }
        if (instance_count + accessor.count > max_instances) {
            attributes.fail(
                fmt::format("a model may have {} instances", with_commas(max_instances)));
        }
        count = accessor.count;
        return read_numbers(document, accessor);
    };
    const std::vector<double> translations = read("TRANSLATION", 3);
    const std::vector<double> rotations = read("ROTATION", 4);
    const std::vector<double> scales = read("SCALE", 3);
    instance_count += count.value_or(0);

    std::vector<dmat4> instances(count.value_or(1));
    for (std::size_t i = 0; i < instances.size(); ++i) {
        instances[i] =
            transform_of(translations.empty() ? dvec3(0) : glm::make_vec3(&translations[3 * i]),
                         rotations.empty() ? no_rotation : glm::make_vec4(&rotations[4 * i]),
                         scales.empty() ? dvec3(1) : glm::make_vec3(&scales[3 * i]));
    }
    return instances;
}

glm::dmat3 normal_matrix(const glm::dmat3& linear) {
    const glm::dmat3 cofactors(cross(linear[1], linear[2]), cross(linear[2], linear[0]),
                               cross(linear[0], linear[1]));
    return determinant(linear) < 0 ? -cofactors : cofactors;
}

}  // namespace rb::gltf
