// The build step that makes CUDA source fit the host compiler.
//
//     rewrite_launches IN.cu OUT.cpp
//     rewrite_launches HOST.ii DEVICE.ii OUT.cpp    for a file that was preprocessed for each side
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "common/device/emulated/rewriter/rewrite.h"

namespace {

std::string text_of(const char* file) {
    const std::ifstream in(file);
    if (!in) throw std::runtime_error(std::string("cannot read ") + file);
    std::ostringstream text;
    text << in.rdbuf();
    return text.str();
}

}  // namespace

int main(int argc, char** argv) try {
    using namespace rb::emulated;
    if (argc != 3 && argc != 4) {
        throw std::runtime_error("usage: rewrite_launches IN [DEVICE_IN] OUT");
    }
    const std::filesystem::path output = argv[argc - 1];
    std::error_code ignored;  // writing then fails too
    std::filesystem::create_directories(output.parent_path(), ignored);
    std::ofstream out(output);
    std::string source = text_of(argv[1]);
    if (argc == 3) {
        out << "#include <cuda_runtime.h>\n#line 1 " << std::quoted(argv[1]) << '\n';
    } else if (const std::string for_device = text_of(argv[2]); !for_device.empty()) {
        source = with_device_bodies(source, for_device);
    }
    if (!(out << rewrite_cuda(source) << std::flush)) {
        throw std::runtime_error("cannot write " + output.string());
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
