#include "common/scene/readers/gltf/skin.h"

#include <glm/gtc/type_ptr.hpp>

#include "common/scene/readers/gltf/accessor.h"

namespace rb::gltf {

Pose rest_pose(Document& document, const Hierarchy& hierarchy, const JsonValue& skin) {
    Pose pose;
    for (const JsonValue& joint : skin["joints"].elements()) {
        pose.push_back(item_in(hierarchy.to_world, joint));
    }
    // An inverse bind matrix leads from the mesh's space into its joint's.
    if (const std::optional<JsonValue> reference = skin.find("inverseBindMatrices")) {
        const std::vector<double> matrices =
            read_numbers(document, find_accessor(document, *reference, 16, 16));
        if (matrices.size() < 16 * pose.size()) reference->fail("there are fewer than joints");
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            pose[joint] *= glm::make_mat4(&matrices[16 * joint]);
        }
    }
    return pose;
}

std::optional<glm::dmat4> blend_joints(const Pose& pose, const Primitive& primitive,
                                       std::size_t vertex) {
    glm::dmat4 sum(0);
    double total_weight = 0;
    for (std::size_t set = 0; set < primitive.joints.size() && !pose.empty(); ++set) {
        if (primitive.joints[set].empty() || primitive.weights[set].empty()) continue;
        for (int i = 0; i < 4; ++i) {
            const double joint = primitive.joints[set][vertex][i];
            const double weight = primitive.weights[set][vertex][i];
            if (weight <= 0) continue;
            if (!is_index(joint, std::ssize(pose))) {
                primitive.json.fail(fmt::format("its skin has no joint {}", joint));
            }
            sum += weight * pose[static_cast<int>(joint)];
            total_weight += weight;
        }
    }
    if (total_weight == 0) return std::nullopt;
    return sum / total_weight;
}

}  // namespace rb::gltf
