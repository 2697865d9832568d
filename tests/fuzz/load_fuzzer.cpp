// libFuzzer's way into the readers of models and scenes. run.sh builds it.
#include "common/engines/ray/host_trace.h"
#include "common/scene/pinhole.h"
#include "common/scene/readers/load_scene.h"
#include "common/system/errors.h"
#include "common/system/files.h"

// An input is a scene if it starts with { or /, and else a model that is its own MTL file.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace rb;
    static const TemporaryFolder folder(fs::temp_directory_path());
    const std::string text(bytes, size);
    const bool is_scene = text.starts_with('{') || text.starts_with('/');
    const fs::path file = folder.path() / (is_scene ? "scene.json" : "model.obj");
    write_file(file, is_scene ? text : "mtllib model.obj\n" + text);
    for (const Transport transport : {Transport::bounced, Transport::rasterized}) {
        try {
            const Scene scene = load_scene(file, {}, transport);
            trace_on_host(host_view(build_bvh(scene)),
                          Pinhole(scene.camera, 1).ray_through(vec2(0.5F)));
        } catch (const InputError&) {
            continue;  // the one right way to fail
        }
    }
    return 0;
}
