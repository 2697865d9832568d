// nvcc lets device code use the value of a constant that is declared outside any function, but not its
// address: that is the host's. So std::min(x, limit) and table[i] do not compile. Clang quietly makes a copy
// for the device, which shows in its LLVM IR.
#pragma once

#include "common/tasks/compile_errors.h"

namespace rb {

struct HostConstant {
    std::string name;
    Place use;
};

// The first constant whose address the learner's device code takes. In case of doubt, none is
// reported.
std::optional<HostConstant> host_constant_in(const TaskFiles& files, const std::string& llvm_ir);

}  // namespace rb
