#include "common/device/checker/kernel_checks.h"

namespace rb {

std::unique_ptr<KernelChecks> check_kernels(const fs::path& /*module*/,
                                            const fs::path& /*source*/) {
    return std::make_unique<KernelChecks>();
}

}  // namespace rb
