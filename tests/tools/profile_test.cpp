// `profile`, and a task's cost in `grade`. Only the emulated build has the simulator.
#include "common/device/identity.h"
#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

using Json = nlohmann::json;

fs::path program(const std::string& name) {
    return source_folder() / "tests/tools/programs" / name;
}

struct Profiled {
    Profiled(const Sandbox& sandbox, const std::string& tool, Words arguments) {
        arguments.insert(arguments.begin(),
                         {"profile", "--json", "profile.json", "--report", "profile.html"});
        fs::remove(sandbox / "profile.json");
        result = sandbox.run(tool, arguments);
        text = replaced(result.output, "\n", " ");
        if (fs::exists(sandbox / "profile.json")) json = Json::parse(sandbox.read("profile.json"));
    }

    const Json& operator[](const std::string& kernel) const {
        const Json& kernels = json.at("kernels");
        const auto found =
            std::ranges::find_if(kernels, [&](const Json& one) { return one["name"] == kernel; });
        INFO(kernel);
        REQUIRE(found != kernels.end());
        return *found;
    }

    ProcessResult result;
    std::string text;  // on one line
    Json json;
};

Profiled profile_text(const Sandbox& sandbox, const std::string& source) {
    return {sandbox, "renderbook", {sandbox.write("a.cu", source)}};
}

// A program of bench/profiler, and Nsight Compute's figures for its kernels.
std::pair<Profiled, Json> simulated_and_measured(const std::string& name) {
    const fs::path folder = source_folder() / "bench/profiler";
    return {Profiled({}, "renderbook", {folder / name}),
            Json::parse(read_text(folder / "nsight.json"))[name]["kernels"]};
}

bool is_within(double share, double actual, double expected) {
    return std::abs(actual - expected) <= share * expected;
}

std::string place_of(const std::string& name) {
    const Words lines = split(read_text(program("profiled.cu")), '\n');
    const auto marked = std::ranges::find_if(
        lines, [&](const std::string& line) { return line.ends_with("// " + name); });
    return fmt::format("profiled.cu:{}: ", marked - lines.begin() + 1);
}

TEST_CASE("counters are as worked out by hand, and only slow kernels get advice", "[profile]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const Profiled profile(sandbox, "renderbook", {program("profiled.cu")});
    INFO(profile.result.output);
    REQUIRE(profile.result.exit_code == 0);
    CHECK(contains(profile.text,
                   "counted 50, filled with 7"));  // so the simulator has undone its writes
    CHECK(profile.json["source"] == "simulated");
    CHECK(profile.json["card"] == "H200");

    constexpr int warps = 1024 * 1024 / 32;
    CHECK(profile["copy_vectors"]["global_load_requests"] == warps / 4);
    CHECK(profile["copy_vectors"]["global_store_sectors"] == warps / 4 * 16);
    CHECK(profile["write_columns"]["global_load_sectors"] == warps * 4);
    CHECK(profile["write_columns"]["global_store_sectors"] == warps * 32);
    CHECK(profile["read_one_field"]["global_load_sectors"] == warps * 32);
    CHECK(profile["read_aligned"]["global_load_sectors"] == 16);
    CHECK(profile["read_loose"]["global_load_sectors"] == 3 * 16);
    CHECK(profile["plain_transpose"]["shared_requests"] == 2 * warps);
    CHECK(profile["plain_transpose"]["shared_wavefronts"] == (1 + 32) * warps);
    CHECK(profile["padded_transpose"]["shared_wavefronts"] == 2 * warps);
    CHECK(profile["one_lane_works"]["active_lanes"] < 2);
    CHECK(profile["one_lane_works"]["warp_instructions"] > 100 * warps);  // it has read `rounds`
    CHECK(profile["ends_with_loop"]["global_store_requests"] == 2 * 100);
    CHECK(is_within(0.02, profile["fill"]["global_store_requests"], warps / 2.0));
    CHECK(profile["lone_threads"]["active_lanes"] == 1);
    CHECK(profile["increment"]["launches"] == 50);

    const std::map<std::string, std::string> advice{
        {"write_columns",
         "Uncoalesced stores: a request writes to 32.0 sectors of 32 bytes, where 4.0 would hold "
         "its data. Let neighbouring threads"},
        {"read_one_field",
         "Uncoalesced loads: a request reads 32.0 sectors of 32 bytes, where 4.0 would hold its "
         "data. Each thread reads only a part"},
        {"plain_transpose", "Bank conflicts"},
        {"sum_by_atomics", "Atomic contention"},
        {"add_in_place", "Repeated stores"},
        {"add_block_totals", "Atomic contention: each of 65,536 blocks"},
        {"one_lane_works", "Warp divergence"},
        {"ends_with_loop", "This launch has only 32 threads"},
        {"lone_threads", "A block has 1 thread"},
        {"serial_sum", "This launch has only 1 thread"},
        {"increment", "This kernel is launched 50 times"}};
    for (const auto& [kernel, words] : advice) {
        INFO(kernel);
        CHECK(contains(profile.text, place_of(kernel) + words));
    }
    const std::string all_advice =
        profile.result.output.substr(profile.result.output.rfind("  total"));
    CHECK(split(replaced(all_advice, "profiled.cu:", "\t"), '\t').size() == advice.size() + 1);
}

TEST_CASE("the simulator agrees with Nsight Compute on the calibration kernels",
          "[profile][slow]") {
    if (!device_is_emulated) return;
    const auto [profile, measured] = simulated_and_measured("calibration.cu");
    for (const auto& kernel : measured.items()) {
        for (const char* counter :
             {"global_load_requests", "global_load_sectors", "global_store_requests",
              "global_store_sectors", "shared_requests", "shared_wavefronts", "active_lanes"}) {
            INFO(kernel.key() << ' ' << counter);
            // Its lanes depend on the lengths of two paths, which the simulator only estimates.
            const bool is_estimate =
                kernel.key() == "divisions_of_zero" && std::string(counter) == "active_lanes";
            CHECK(is_within(is_estimate ? 0.1 : 0.02, profile[kernel.key()][counter],
                            kernel.value()[counter]));
        }
        CHECK(is_within(0.5, profile[kernel.key()]["gpu_us"], kernel.value()["gpu_us"]));
    }
}

TEST_CASE("the simulator agrees with Nsight Compute where Clang alone would not",
          "[profile][slow]") {
    if (!device_is_emulated) return;
    const auto [profile, measured] = simulated_and_measured("structs_and_loops.cu");
    for (const char* kernel : {"walk_with_rejection", "move_padded", "grey_of_four",
                               "gravity_tiled", "append_each", "bitonic_sort"}) {
        for (const char* counter :
             {"global_load_sectors", "global_store_sectors", "shared_wavefronts", "active_lanes"}) {
            INFO(kernel << ' ' << counter);
            CHECK(is_within(0.1, profile[kernel][counter], measured[kernel][counter]));
        }
    }
}

TEST_CASE("the first block counts once, and lanes that return skip a struct's other loads",
          "[profile][slow]") {
    if (!device_is_emulated) return;
    const Profiled profile = profile_text({}, R"(
__global__ void first_block_works(int* out, int rounds) {
    for (int i = 0; i < (blockIdx.x == 0 ? rounds : 1); ++i) out[32 * i + threadIdx.x] = i;
}
struct alignas(16) Two { float4 tested, rest; };
__global__ void returns_early(const Two* in, float* out) {
    const Two two = in[threadIdx.x];
    if (two.tested.x + threadIdx.x >= 4) return;
    out[threadIdx.x] = expf(two.rest.x * two.rest.y) / two.rest.z + two.rest.w;
}
int main() {
    int* memory = nullptr;
    cudaMalloc(&memory, 1 << 24);
    cudaMemset(memory, 0, 1 << 24);
    returns_early<<<1, 32>>>(reinterpret_cast<Two*>(memory), reinterpret_cast<float*>(memory + 1024));
    first_block_works<<<200000, 32>>>(memory, 100000);
})");
    INFO(profile.result.output);
    CHECK(profile["first_block_works"]["global_store_requests"] == 100'000 + 199'999);
    CHECK(profile["returns_early"]["global_load_sectors"] == 32 + 4);
}

TEST_CASE("the host's calls and Thrust's algorithms cost what was measured", "[profile][slow]") {
    if (!device_is_emulated) return;
    const Profiled profile = profile_text({}, R"(#include <vector>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
int main() {
    constexpr int words = 1 << 20;
    int* on_device = nullptr;
    int* pinned = nullptr;
    std::vector<int> pageable(words / 2);
    cudaMalloc(&on_device, 4 * words);
    cudaMallocHost(&pinned, 4 * words);
    cudaMemset(on_device, 0, 4 * words);
    cudaMemcpy(pinned, on_device, 4 * words, cudaMemcpyDeviceToHost);
    cudaMemcpy(pageable.data(), on_device, 2 * words, cudaMemcpyDeviceToHost);
    return thrust::reduce(thrust::device, on_device, on_device + words);
})");
    INFO(profile.result.output);
    std::map<std::string, double> us;
    for (const Json& calls : profile.json.at("host")) {
        us[calls["name"]] = calls["us"];
    }
    // Half a million words lie a third of the way between two measured sizes.
    CHECK(
        is_within(0.01, us["copies between host and device"], 86.1 + 117.5 + (347.2 - 118.8) / 3));
    CHECK(is_within(0.01, us["Thrust's reductions"], 37.7));
    CHECK(contains(profile.text, "come from a table, measured on an H200"));
}

TEST_CASE("a program that checks itself passes with the simulator in place of the device",
          "[profile][slow]") {
    if (!device_is_emulated) return;
    const Profiled profile({}, "renderbook",
                           {program("main.cpp"), program("runtime.cu"), program("kernels.cu"),
                            program("groups.cu"), "-I", source_folder(), "--all-blocks"});
    INFO(profile.result.output);
    CHECK(contains(profile.text, "0 of "));
    CHECK(profile.json["kernels"].size() > 3 * profile.json["not_simulated"].size());
}

TEST_CASE("local memory that overflows L1 goes to L2, and gets advice", "[profile][slow]") {
    if (!device_is_emulated) return;
    const Profiled profile = profile_text({}, R"(
        template <int size> __device__ void count(unsigned* out) {
            unsigned counts[size] = {}, bits = threadIdx.x;
            for (int i = 0; i < 256; ++i) ++counts[((bits = bits * 2654435761U + 1) >> 16) % size];
            out[blockIdx.x * 256 + threadIdx.x] = counts[bits % size];
        }
        __global__ void few(unsigned* out) { count<16>(out); }
        __global__ void many(unsigned* out) { count<256>(out); }
        int main() { unsigned* out; cudaMalloc(&out, 1 << 21); few<<<2048, 256>>>(out); many<<<2048, 256>>>(out); })");
    INFO(profile.result.output);
    CHECK(profile["few"]["bound"] == "L1");
    CHECK(profile["many"]["bound"] == "L2");
    CHECK(contains(profile.text, "a.cu:4: Local memory: each thread has 1024 bytes"));
}

TEST_CASE("a kernel that cannot be simulated gets a reason, and no figure", "[profile][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const Profiled profile = profile_text(sandbox, R"(#include <curand_kernel.h>
        #include <cstdio>
        __global__ void seed(curandState* states) { curand_init(1, threadIdx.x, 0, states + threadIdx.x); }
        __global__ void overrun(int* values) { values[threadIdx.x + 1] = 1; }
        __global__ void queue(int* next) { while (atomicAdd(next, 1) < 100000) {} }
        __global__ void fine(int* values) { values[threadIdx.x] = 0; }
        int main() {
            curandState* states; cudaMalloc(&states, 32 * sizeof(curandState));
            int* values; cudaMalloc(&values, 32 * sizeof(int));
            seed<<<1, 32>>>(states); overrun<<<1, 32>>>(values); fine<<<1, 32>>>(values); queue<<<32, 32>>>(values);
            fine<<<1, 2048>>>(values);
        })");
    INFO(profile.result.output);
    CHECK(profile.result.exit_code == 1);
    CHECK(profile.json["kernels"].size() == 1);
    CHECK(profile.json["not_simulated"].size() == 4);
    CHECK(contains(profile.text, "not in its own file"));
    CHECK(contains(profile.json["not_simulated"][1]["reason"], "not in device memory (a.cu:4)"));
    CHECK(contains(profile.text, "from a queue"));
    CHECK(
        contains(profile.json["not_simulated"][3]["reason"], "refuse its 1 block of 2048 threads"));
    CHECK(contains(profile.text, "unknown"));

    const Profiled crash =
        profile_text(sandbox, "#include <cstdlib>\nint main() { std::abort(); }");
    CHECK(crash.result.exit_code == 1);
    CHECK(crash.json.is_null());
    CHECK(contains(profile_text(sandbox, "int main() {}").text, "It launched no kernel"));
    CHECK(contains(profile_text(sandbox, "int main() { oops; }").text, "a.cu:1"));
}

TEST_CASE("the report draws the advised line's warp, and keeps the source as text",
          "[profile][slow]") {
    if (!device_is_emulated || !has_programs({"chromium"})) return;
    const Sandbox sandbox;
    profile_text(sandbox, R"(__global__ void conflict(float* out) {
            __shared__ float words[32 * 32];  // </script><img id=injected>
            for (int i = 0; i < 32; ++i) words[threadIdx.x * 32 + i * i % 32] = i * 0.5F + out[0];
            __syncthreads();
            out[blockIdx.x + 1] = words[blockIdx.x % 1024];
        }
        int main() { float* out; cudaMalloc(&out, 1 << 20); conflict<<<8192, 32>>>(out); })");
    const std::string page =
        sandbox
            .run_script(
                "chromium --headless --no-sandbox --disable-gpu --user-data-dir=browser --dump-dom "
                "\"file://$PWD/profile.html\"")
            .output;
    const std::string body = page.substr(0, page.find("<script id=\"data\""));
    CHECK(contains(body, "takes 32 wavefronts"));
    CHECK(contains(body, "A roofline chart"));
    CHECK(body.find("H200, simulated") < body.find("Source"));
    CHECK(contains(body, "&lt;img id=injected&gt;"));
    CHECK_FALSE(contains(body, "<img"));
}

// A made-up build for a GPU, whose `exec` writes what the kernel timer would.
Profiled profile_on_gpu(const Sandbox& sandbox, const std::string& script) {
    const fs::path source = sandbox.write("a.cu", R"(
        template <int N> __global__ void fill(int* out) { out[threadIdx.x] = N; }
        int main() { int* out; cudaMalloc(&out, 128); fill<2><<<1, 32>>>(out); fill<1><<<1, 32>>>(out); fill<1><<<1, 32>>>(out); })");
    sandbox.write("gpu/lib/libkernel_timer.so", "");
    fs::permissions(
        sandbox.write("gpu/bin/renderbook", "#!/bin/sh\necho \"$@\" > arguments\n" + script),
        fs::perms::owner_all);
    setenv("RENDERBOOK_GPU_BUILD", (sandbox / "gpu").c_str(), /*replace=*/1);
    Profiled profile(sandbox, "renderbook", {source, "-D", "A=1", "--", "x y"});
    unsetenv("RENDERBOOK_GPU_BUILD");
    return profile;
}

TEST_CASE("with a GPU, each kernel has its measured time, and a command for Nsight Compute",
          "[profile][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const auto writes = [](const std::string& lines) {
        return fmt::format(R"(printf '{}' | tr , '\t' > "$RENDERBOOK_KERNEL_TIMES")", lines);
    };
    const std::string one = "kernel,0,_Z4fillILi1EEvPi,";
    const std::string two = "kernel,0,_Z4fillILi2EEvPi,";
    const Profiled measured =
        profile_on_gpu(sandbox, writes(one + "20000,23000\n" + one + "30000,34000\n" + two +
                                       "1000,9000\n" + two + "10000,11500\ncard,0,NVIDIA T4\n"));
    INFO(measured.result.output);
    CHECK(sandbox.read("arguments") == "exec a.cu -D A=1 -- x y\n");
    CHECK(measured.json["source"] == "measured");
    CHECK(measured.json["card"] == "NVIDIA T4");
    CHECK(measured.json["kernels"][0]["gpu_us"] == 1.5);  // without its warm-up
    CHECK(measured.json["kernels"][1]["gpu_us"] == 7);
    CHECK(contains(measured.text, "Measured time"));
    CHECK(contains(measured.text, "'regex:^(fill)$' ./renderbook exec a.cu -D A=1 -- 'x y'"));

    for (const std::string& script :
         {std::string("exit 1"), writes("error,no permission\n"), writes("")}) {
        const Profiled failed = profile_on_gpu(sandbox, script);
        CHECK(failed.result.exit_code == 0);
        CHECK(failed.json["source"] == "simulated");
        CHECK(contains(failed.text, "no time was measured"));
    }
}

// The solved task, with each of these texts replaced.
std::string edited(const std::string& task,
                   const std::vector<std::pair<std::string, std::string>>& edits) {
    std::string text = solved(task);
    for (const auto& [from, to] : edits) {
        REQUIRE(contains(text, from));
        text = replaced(text, from, to);
    }
    return text;
}

Json graded(const Sandbox& sandbox, const std::string& task, const std::string& text,
            const std::string& flags = "") {
    hand_in(sandbox, task, text);
    const Json result = results_of(sandbox, task + " --submission hand-in" + flags)["tests"][0];
    INFO(result.dump());
    REQUIRE(result["score"] == result["max_score"]);
    return result;
}

const std::string one_thread_blocks = R"(#include "labs/01_raycast/contract.h"
namespace rb::raycast {
__global__ void one(ImageSize size, DeviceSpan<vec2> film) {
    film[blockIdx.y * size.width + blockIdx.x] = vec2((blockIdx.x + 0.5F) / size.width, (blockIdx.y + 0.5F) / size.height);
}
void first_kernel(ImageSize size, DeviceSpan<vec2> film) {
    if (size.pixel_count() > 0) one<<<dim3(size.width, size.height), 1>>>(size, film);
}
})";

TEST_CASE("a slow answer keeps its points, and is told why it is slow", "[profile]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const Json slow = graded(sandbox, "1.1", one_thread_blocks);
    CHECK(slow["extra_data"]["cost"] > 50);
    CHECK(contains(slow["output"], ".cu:7: A block has 1 thread"));
    CHECK(contains(slow["output"], "simulated H200"));
    CHECK_FALSE(
        graded(sandbox, "1.1", one_thread_blocks, " --no-cost")["extra_data"].contains("cost"));
}

TEST_CASE("each kind of slow answer is named, and its cost repeats", "[profile][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const std::string allocating =
        edited("1.4", {{"        shadow_ray_kernel<<<",
                        "        Rgb* spare = nullptr;\n        cudaMalloc(&spare, surfaces.size() "
                        "* sizeof(Rgb));\n"
                        "        cudaFree(spare);\n        shadow_ray_kernel<<<"}});
    CHECK(contains(graded(sandbox, "1.4", allocating)["output"], "allocated or freed"));

    const std::string tiles = read_text(source_folder() / "tests/tools/slow_tiles.txt");
    const Json slow = graded(sandbox, "4.7", tiles);
    CHECK(contains(slow["output"], "bank conflicts"));
    CHECK(contains(slow["output"], "uncoalesced stores"));
    CHECK(graded(sandbox, "4.7", tiles)["extra_data"]["cost"] == slow["extra_data"]["cost"]);
}

TEST_CASE("an answer that cannot be profiled loses no points", "[profile][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const Json aliased =
        graded(sandbox, "1.1",
               "#define KERNEL __global__\n" + edited("1.1", {{"__global__ void", "KERNEL void"}}));
    CHECK_FALSE(aliased["extra_data"].contains("cost"));
    CHECK(contains(aliased["output"], "comes from a macro"));

    // Only the profiler's input is this large.
    const std::string writes_file =
        replaced(one_thread_blocks, "    if (size.pixel_count() > 0)",
                 fmt::format("    if (size.width == 1920 && fopen({}, \"w\") == nullptr) "
                             "abort();\n    if (size.pixel_count() > 0)",
                             string_literal(sandbox / "escaped")));
    const Json confined = graded(sandbox, "1.1", "#include <cstdio>\n" + writes_file);
    CHECK(contains(confined["output"], "no cost"));
    CHECK_FALSE(fs::exists(sandbox / "escaped"));
}

TEST_CASE("profile takes a task, and says what it lacks", "[profile]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    const Profiled solution(sandbox, "renderbook_tools",
                            {"1.1", "--solution", "--", "--show", "film", "--size", "64x32"});
    INFO(solution.result.output);
    CHECK(solution.result.exit_code == 0);
    CHECK(contains(solution.text, "There is no advice"));
    CHECK(solution["film_kernel"]["active_lanes"] == 32);

    CHECK(contains(tools(sandbox, "profile 1").output, "takes one task"));
    CHECK(contains(tools(sandbox, "profile 1.6 -- --show film --size 8x8").output,
                   "does not call task 1.6"));
    CHECK(contains(tools(sandbox, "profile 1.1 -- --sise 8x8").output, "--sise"));
    CHECK(contains(tools(sandbox, "profile 1.1 --size 8x8").output, "go after --"));
    tools(sandbox, "start 1");
    const ProcessResult starter = tools(sandbox, "profile 1.1");
    CHECK(starter.exit_code == 1);
    CHECK(contains(starter.output, "not done yet"));
}

}  // namespace
}  // namespace rb
