#include "common/tasks/not_emulated.h"

#include <algorithm>

#include <fmt/format.h>

#include "common/system/source_code.h"
#include "common/system/text.h"

namespace rb {
namespace {

struct Feature {
    const char* name;
    const char* signs;  // how its words and the names of its headers start; a $ ends a word
    const char* instead;
};

constexpr Feature dynamic_parallelism{
    "Dynamic parallelism", "cudaLimitDevRuntime cudaStreamTailLaunch cudaStreamFireAndForget",
    "let the host make all launches and CUDA calls"};

constexpr Feature features[]{
    dynamic_parallelism,
    {"Texture and surface memory",
     "tex1D tex2D tex3D texCubemap surf1D surf2D surf3D texture< cudaTexture cudaSurface "
     "cudaResource cudaArray cudaChannel cudaCreateChannel "
     "cudaCreateTexture cudaCreateSurface cudaDestroyTexture cudaMallocArray cudaMalloc3DArray "
     "cudaFreeArray cudaMipmapped cudaBindTexture cudaMemcpyToArray "
     "cudaMemcpy2DToArray texture_types.h texture_fetch_functions.h surface_functions.h "
     "channel_descriptor.h",
     "read a plain array, and interpolate in your kernel"},
    {"CUB", "cub/ cub::", "use Thrust, or cooperative groups' reduce and inclusive_scan"},
    {"Inline PTX", "asm$ __asm__$ __asm$", "use an intrinsic, such as __shfl_sync, or plain C++"},
    {"Code for tensor cores", "mma.h nvcuda wmma$ cutlass cute/",
     "multiply tiles in shared memory"},
    {"A float narrower than __half, or bfloat16,",
     "cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h __nv_bfloat nv_bfloat __nv_fp",
     "use __half or float"},
    {"A call of cuBLAS, cuFFT or another of NVIDIA's libraries",
     "cublas cufft cusparse cusolver cudnn cudss cutensor nccl nppi npps npp.h nvjpeg nvml cupti",
     "write the kernel yourself, or use Thrust"},
    {"cuRAND's host API",
     "curandGenerat curandCreateGenerator curandDestroyGenerator curandSet curandGet curandStatus "
     "CURAND_",
     "call curand_init and curand_uniform in a kernel"},
    {"This generator or distribution of cuRAND",
     "curandStateMRG curandStateSobol curandStateScrambled curandStateMtgp curandDirection "
     "curand_mtgp curand_poisson curand_discrete",
     "use curandState, with curand_uniform or curand_normal"},
    {"A graph of launches",
     "cudaGraph_t cudaGraphN cudaGraphE cudaGraphC cudaGraphI cudaGraphL cudaGraphA "
     "cudaStreamBeginCapture cudaStreamCapture",
     "launch the kernels one by one"},
    {"Sharing memory with OpenGL or Vulkan",
     "cudaGraphics cudaGL cudaEGL cuEGL CUegl cuda_vdpau cudaExternal cuda_gl_interop.h "
     "cuda_egl_interop.h",
     "copy the picture to the host with cudaMemcpy"},
    {"The driver API, or compiling at run time,",
     "CUresult CUmem CUdevice CUcontext CUmodule CUfunction CUstream$ CU_ CUDA_SUCCESS "
     "cudaTypedefs.h cuInit cuDevice "
     "cuCtx cuMem cuModule cuLaunch nvrtc",
     "use the runtime's functions, which start with cuda"},
    {"Using several GPUs or processes", "cudaIpc cudaMemcpyPeer cudaDeviceGetP2P cudaDevP2P",
     "use device 0 alone"},
    {"A memory pool", "cudaMemPool cudaDeviceGetDefaultMemPool",
     "use cudaMalloc or cudaMallocAsync alone"},
    {"A three-dimensional copy",
     "cudaMemcpy3D cudaMalloc3D cudaMemset3D cudaExtent cudaPitchedPtr make_cudaExtent "
     "make_cudaPitchedPtr",
     "use cudaMemcpy2D for each slice"},
    {"cudaLaunchKernelEx, or a cluster of blocks,",
     "__cluster_dims__ cluster_group this_cluster cudaLaunchKernelEx cudaLaunchConfig "
     "cudaLaunchAttribute",
     "use <<<...>>>, or a cooperative launch"},
    {"An asynchronous copy or barrier in a kernel",
     "cuda/barrier cuda/pipeline cuda_pipeline cuda_awbarrier memcpy_async __pipeline_",
     "copy with a loop, and use __syncthreads()"},
    {"This part of cooperative groups",
     "invoke_one reduce_update_async reduce_store_async inclusive_scan_update "
     "exclusive_scan_update",
     "use thread_rank(), reduce and atomics"},
    {"libcu++", "cuda/ cuda::std cuda::atomic",
     "use atomicAdd and its relatives, and the std namespace"},
    {"Thrust's CUDA execution policy", "thrust/system/cuda thrust::cuda thrust::system::cuda",
     "use thrust::device"},
    {"NVTX", "nvtx nvToolsExt", "leave these calls out, as they only label a profile"},
    {"A SIMD video instruction",
     "__vadd __vsub __vabs __vavg __vcmp __vmax __vmin __vsad __vset __vneg __vhadd",
     "work on each byte in turn"}};

bool has_sign(const std::string& text, std::string sign) {
    const bool is_whole_word = sign.ends_with('$');
    if (is_whole_word) sign.pop_back();
    for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at + 1)) {
        const bool starts_word = at == 0 || !is_name_character(text[at - 1]);
        // A folder called cuda is the user's, unless a header's name starts with it.
        const bool is_in_path = sign.ends_with('/') && (at == 0 || text[at - 1] == '/');
        if (starts_word && !is_in_path &&
            (!is_whole_word || !is_name_character(text[at + sign.size()]))) {
            return true;
        }
    }
    return false;
}

bool has_any(const std::string& text, std::initializer_list<const char*> parts) {
    return std::ranges::any_of(parts, [&](const char* part) { return contains(text, part); });
}

std::string sentence(const Feature& feature) {
    return fmt::format("{} is valid CUDA, but the emulated device lacks it; {}.", feature.name,
                       feature.instead);
}

std::string feature_in(const std::string& text) {
    for (const Feature& feature : features) {
        const auto is_there = [&](const std::string& sign) { return has_sign(text, sign); };
        if (std::ranges::any_of(split(feature.signs, ' '), is_there)) return sentence(feature);
    }
    return "";
}

}  // namespace

std::string lacking_feature(const std::string& error, const std::string& code) {
    // These are Clang's words.
    if (has_any(error, {" in __global__ function", " in __device__ function",
                        " from __global__ function", " from __device__ function"})) {
        const bool is_device_runtime =
            has_any(error, {"to __global__ function '", "'cudaConfigureCall'", "'__cudaPush",
                            "'cudaMalloc'", "'cudaFree'", "'cudaStreamCreateWithFlags'",
                            "'cudaMemcpyAsync'", "'cudaGetLastError'"});
        return is_device_runtime ? sentence(dynamic_parallelism) : "";
    }
    if (code.starts_with('#') && contains(code, "include")) {
        const std::string feature =
            feature_in(code.substr(0, std::min(code.find("//"), code.find("/*"))));
        const bool is_toolkit = contains(error, "__HOST_DEFINES_H__");
        return feature.empty() && is_toolkit
                   ? sentence({"This header", "", "run the program on a GPU"})
                   : feature;
    }
    // A word on the line may also be the user's own, so it counts only if the error can come from it.
    if (has_any(error, {"was not declared", "undefined reference"})) {
        return feature_in(error.substr(0, error.find("; did you mean")));
    }
    const bool is_about_name =
        has_any(error, {"declared", "does not name", "not a member", "namespace"});
    return is_about_name || has_sign(code, "asm$") || has_any(code, {"__asm", "__cluster_dims__"})
               ? feature_in(code_only(code))
               : "";
}

}  // namespace rb
