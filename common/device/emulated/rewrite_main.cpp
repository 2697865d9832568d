// rewrite_launches IN.cu OUT.cpp: the build step that makes CUDA source fit the host compiler.
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "common/device/emulated/rewrite.h"

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: rewrite_launches IN.cu OUT.cpp\n";
        return 2;
    }
    std::error_code ignored;  // writing then fails too
    std::filesystem::create_directories(std::filesystem::path(argv[2]).parent_path(), ignored);
    const std::ifstream in(argv[1]);
    std::ostringstream source;
    source << in.rdbuf();
    std::ofstream out(argv[2]);
    out << "#include <cuda_runtime.h>\n"
        << "#line 1 " << std::quoted(argv[1]) << '\n'
        << rb::emulated::rewrite_cuda(source.str()) << std::flush;
    if (in && out) return 0;
    std::cerr << "cannot rewrite " << argv[1] << " to " << argv[2] << '\n';
    return 1;
}
