#include "common/engines/ray/traced_scene.h"

namespace rb {

TracedScene::TracedScene(const Scene& scene, BvhBuilder builder, StageTimer& setup)
    : scene_(scene) {
    if (builder != BvhBuilder::fast) {
        setup.run("build_bvh", [&] { bvh_ = build_bvh(scene, builder); });
        return;
    }
    setup.run("upload_scene", [&] {
        built_on_device_ = arrays_on_device();
        finish_kernels();
    });
    setup.run("build_bvh", [&] { built_on_device_->take_tree(clustered()); });
}

const Bvh& TracedScene::bvh() const {
    if (!bvh_) bvh_ = downloaded(clustered());
    return *bvh_;
}

std::shared_ptr<SceneBuffers> TracedScene::on_device() {
    std::shared_ptr<SceneBuffers> buffers = arrays_on_device();
    if (!buffers->has_tree()) buffers->take_tree(*bvh_on_device());
    return buffers;
}

std::shared_ptr<BvhBuffers> TracedScene::bvh_on_device() {
    std::shared_ptr<BvhBuffers> binary = binary_.lock();
    if (!binary) {
        binary_ = binary = std::make_shared<BvhBuffers>(bvh_ ? uploaded(*bvh_) : clustered());
    }
    return binary;
}

// It comes out the same each time, and building it again is cheaper than keeping it.
BvhBuffers TracedScene::clustered() const {
    const DeviceScene arrays = built_on_device_->view();
    return cluster_bvh(arrays.triangles, arrays.spheres);
}

}  // namespace rb
