// Why a task is not run at all.
#pragma once

#include <string>

namespace rb {

struct Refusal {
    std::string verdict;  // in a few words
    std::string problem;  // in full

    explicit operator bool() const { return !verdict.empty(); }
};

constexpr const char* not_compiled = "does not compile";
constexpr const char* not_cuda = "does not compile as CUDA";
constexpr const char* not_own_work = "does not do the work itself";

}  // namespace rb
