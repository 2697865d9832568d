// libFuzzer's way into the readers of glTF, PLY and STL. run.sh builds it.
#include "common/scene/readers/gltf/gltf_file.h"
#include "common/scene/readers/ply_stl_file.h"
#include "common/system/errors.h"

// An input's first bytes choose its format.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace rb;
    static const TemporaryFolder folder(fs::temp_directory_path());
    const std::string text(bytes, size);
    const bool is_gltf = text.starts_with('{') || text.starts_with("glTF");
    const fs::path file =
        folder / (is_gltf ? "model.gltf" : (text.starts_with("ply") ? "model.ply" : "model.stl"));
    write_file(file, text);
    try {
        Scene scene;
        scene.transport = Transport::bounced;
        add_mesh(scene,
                 is_gltf ? read_gltf(file, ModelMaterials::read).mesh
                         : read_ply_or_stl(file, ModelMaterials::read),
                 {});
    } catch (const InputError&) {
        return 0;  // the one right way to fail
    }
    return 0;
}
