// Given: what the tasks' pipeline and the tuned kernel have in common, which is all but rendering.
#pragma once

#include "common/engines/ray/traced_scene.h"
#include "labs/01_raycast/plan.h"

namespace rb::raycast {

class DeviceRenderer : public Renderer {
public:
    Passes passes() const override { return {plan_.bands.count()}; }
    void read_back() override;
    Output output() const override;
    std::vector<PixelValue> values_at(int x, int y) override;

protected:
    DeviceRenderer(TracedScene& traced, const Job& job, Backend backend);

    Band begin(int pass);

    const Scene& scene_;
    std::shared_ptr<SceneBuffers> scene_buffers_;
    Plan plan_;
    DeviceFrame frame_;

private:
    int pixels_done_ = 0;
    Frame copy_;
};

}  // namespace rb::raycast
