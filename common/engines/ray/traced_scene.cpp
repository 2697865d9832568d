#include "common/engines/ray/traced_scene.h"

namespace rb {

TracedScene::TracedScene(const Scene& scene, BvhBuilder builder, StageTimer& setup)
    : scene_(scene) {
    if (builder != BvhBuilder::fast) {
        setup.run("build_bvh", [&] { bvh_ = build_bvh(scene, builder); });
        return;
    }
    setup.run("upload_scene", [&] {
        built_on_device_ = std::make_shared<SceneBuffers>(scene, Memory::device);
        finish_kernels();
    });
    setup.run("build_bvh", [&] {
        const DeviceScene arrays = built_on_device_->view();
        built_on_device_->take_tree(cluster_bvh(arrays.triangles, arrays.spheres));
        built_on_device_->wide_tree();
    });
}

const Bvh& TracedScene::bvh() const {
    if (!bvh_) bvh_ = downloaded(built_on_device_->view().bvh);
    return *bvh_;
}

std::shared_ptr<SceneBuffers> TracedScene::in(Memory memory) {
    if (built_on_device_ && memory == Memory::device) return built_on_device_;
    return copies_.in(memory, scene_, bvh());
}

}  // namespace rb
