// The checker on the kernels in kernels/, compiled as a graded task is.
#include <algorithm>
#include <map>

#include <dlfcn.h>
#include <fmt/format.h>

#include "common/device/check.h"
#include "common/device/checker/debug_info.h"
#include "common/device/checker/kernel_checks.h"
#include "common/device/identity.h"
#include "common/system/text.h"
#include "common/tasks/folders.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb {
namespace {

class Kernels {
public:
    explicit Kernels(const std::string& name)
        : source_(source_folder() / "tests/common/kernels" / name) {
        const ProcessResult compiler =
            sandbox_.run(device_is_emulated ? "../kit/compile_emulated" : "../kit/compile_cuda",
                         {"grade", source_, module_});
        INFO(compiler.output);
        REQUIRE(compiler.exit_code == 0);
        library_ = dlopen(module_.c_str(), RTLD_NOW | RTLD_LOCAL);
        REQUIRE(library_ != nullptr);
        checks_ = check_kernels(library_, info_.emplace(module_, std::vector{source_}));
    }

    // The names in all of the source's lines that start as `macro(name)`.
    std::vector<std::string> cases(const std::string& macro) const {
        std::vector<std::string> names;
        for (const std::string& line : split(read_text(source_), '\n')) {
            if (line.starts_with(macro + '(')) names.push_back(split(split(line, '(')[1], ')')[0]);
        }
        return names;
    }

    std::string take_finding() const { return checks_->take_finding(); }

    template <class Result>
    Result run(const std::string& name) const {
        return reinterpret_cast<Result (*)()>(dlsym(library_, name.c_str()))();
    }

    // "wrong.cu:12:" for the line whose comment has this name.
    std::string place_of(const std::string& name) const {
        const std::vector<std::string> lines = split(read_text(source_), '\n');
        const auto marked = std::ranges::find_if(lines, [&](const std::string& line) {
            return contains(line, "//") &&
                   contains(line.substr(line.find("//")) + ' ', ' ' + name + ' ');
        });
        return fmt::format("{}:{}:", source_.filename().string(), marked - lines.begin() + 1);
    }

private:
    Sandbox sandbox_;
    fs::path source_;
    fs::path module_ = sandbox_ / "kernels.so";
    void* library_;
    std::optional<DebugInfo> info_;
    std::unique_ptr<KernelChecks> checks_;
};

TEST_CASE("right kernels give right results, and no alarm", "[checker]") {
    const Kernels kernels("right.cu");
    REQUIRE(kernels.cases("RIGHT").size() == 19);
    for (const std::string& name : kernels.cases("RIGHT")) {
        INFO(name);
        CHECK_NOTHROW([&] { CHECK(kernels.run<bool>(name)); }());
        CHECK(kernels.take_finding().empty());
    }
}

#ifdef RENDERBOOK_EMULATED
TEST_CASE("each wrong kernel is named, with its line, block and thread, on every run",
          "[checker]") {
    const std::string missing = "A barrier is missing";
    const std::string both_write = "global memory: two threads write one place";
    const std::string skipped = "Some threads skip a barrier";
    const std::string outside = "out of bounds";
    const std::string host = "not the device's";
    const std::map<std::string, std::vector<std::string>> expected{
        {"no_barrier_before_read",
         {missing, "thread 31 of block 0 wrote staged", "thread 32 of block 0 read"}},
        {"lucky_order", {missing, "thread 0 of block 0 wrote value", "thread 1 of block 0 read"}},
        {"scan_in_place", {missing}},
        {"warp_barrier_for_a_block", {missing}},
        {"atomic_before_clearing", {missing, "used an atomic on"}},
        {"read_before_atomics_end", {missing, "used an atomic on"}},
        {"global_counter", {both_write, "atomicAdd"}},
        {"counter_across_blocks", {both_write, "thread 9 of block 0", "thread 9 of block 1"}},
        {"shared_counter", {"shared memory: two threads write one place", "wrote count"}},
        {"plain_depth_test", {"A race on global memory", "use an atomic"}},
        {"color_apart_from_depth", {both_write}},
        {"block_barrier_for_a_grid", {"No barrier works across blocks"}},
        {"two_barriers", {skipped, "thread 10 of block 0 did not"}},
        {"barrier_in_if", {skipped, "thread 10 of block 0 went past it"}},
        {"return_before_barrier", {"return before a barrier", "thread 10 of block 0 had returned"}},
        {"shared_never_cleared", {"shared memory that nothing has written"}},
        {"past_a_span", {outside, "thread 63 of block 2 used span[192]"}},
        {"before_a_buffer", {outside, "thread 0 of block 0 wrote byte -4"}},
        {"before_a_shared_array", {outside, "element -1 of an array of type 'int [64]'"}},
        {"past_dynamic_shared_memory", {outside, "thread 10 of block 0 wrote byte 40"}},
        {"past_a_local_array", {outside, "thread 8 of block 0"}},
        {"host_heap", {host}},
        {"beside_shared", {host}},
        {"host_stack", {host}},
        {"freed_buffer", {host}},
        {"null_pointer", {"null pointer"}},
        {"vote_as_barrier", {missing, "A vote or a shuffle is not a barrier"}},
        {"shuffle_as_barrier", {missing}},
        {"race_far_into_a_buffer", {both_write}},
        {"barrier_in_first_lines", {skipped, "thread 10 of block 0 went past it"}},
        {"negative_remainder", {outside, "The index is negative"}},
        {"deep_recursion", {"call stack"}}};

    const Kernels kernels("wrong.cu");
    REQUIRE(kernels.cases("WRONG").size() == expected.size());
    const auto finding_of = [&](const std::string& name) {
        kernels.run<void>(name);
        cudaGetLastError();
        return kernels.take_finding();
    };
    for (const std::string& name : kernels.cases("WRONG")) {
        const std::string finding = finding_of(name);
        INFO(name << '\n' << finding);
        CHECK(contains(finding, kernels.place_of(name)));
        for (const std::string& words : expected.at(name)) {
            CHECK(contains(finding, words));
        }
        CHECK(finding_of(name) == finding);
    }
}

TEST_CASE("host code that uses device memory is named, and so is too much shared memory",
          "[checker]") {
    const Kernels kernels("wrong.cu");
    const std::map<std::string, std::string> expected{
        {"host_reads_device", "the host read a buffer"},
        {"thrust_without_policy", "Pass thrust::device"},
        {"static_and_dynamic_shared", "81920 bytes"}};
    for (const auto& [name, words] : expected) {
        kernels.run<void>(name);
        cudaGetLastError();
        const std::string finding = kernels.take_finding();
        INFO(finding);
        CHECK(contains(finding, kernels.place_of(name)));
        CHECK(contains(finding, words));
    }
}
#endif

}  // namespace
}  // namespace rb
