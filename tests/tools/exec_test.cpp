// `exec` on whole programs. Only the emulated device has findings; all else holds on a GPU too.
#include <fmt/format.h>

#include "common/device/identity.h"
#include "common/tasks/folders.h"
#include "tests/support/grading.h"

namespace rb {
namespace {

fs::path program(const std::string& name) {
    return source_folder() / "tests/tools/programs" / name;
}

ProcessResult exec(const Sandbox& sandbox, Words arguments, const Words& settings = {}) {
    arguments.insert(arguments.begin(), "exec");
    return sandbox.run("renderbook", arguments, settings);
}

ProcessResult exec_text(const std::string& text, const Words& flags = {}) {
    const Sandbox sandbox;
    Words arguments{sandbox.write("a.cu", text)};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return exec(sandbox, arguments);
}

TEST_CASE("the CUDA that courses use gives a GPU's results, with no false alarm", "[exec]") {
    const std::string checks = GENERATE("--check-all", "--no-check");
    const ProcessResult result =
        exec({}, {program("main.cpp"), program("runtime.cu"), program("kernels.cu"),
                  program("groups.cu"), "-I", source_folder(), checks});
    INFO(result.output);
    CHECK(result.exit_code == 0);
    CHECK(contains(result.output, "0 of "));
    CHECK_FALSE(contains(result.output, "Warning"));
}

struct Mistake {
    std::string name;
    std::string words;
    std::optional<int> error{};  // if every GPU gives the same
};

std::string place_of(const std::string& name) {
    const Words lines = split(read_text(program("mistakes.cu")), '\n');
    const auto marked = std::ranges::find_if(lines, [&](const std::string& line) {
        return contains(line, "  // ") &&
               contains(line.substr(line.find("//")) + ' ', ' ' + name + ' ');
    });
    return fmt::format("mistakes.cu:{}:", marked - lines.begin() + 1);
}

TEST_CASE("a mistake gets a GPU's error code, and is named with its line", "[exec]") {
    const std::vector<Mistake> mistakes{
        {"long_copy", "it uses 256 bytes, but the destination has 128", 1},
        {"long_fill", "128 bytes from byte 4 on", 1},
        {"swapped", "Are the pointers swapped", 1},
        {"direction", "impossible direction", 21},
        {"long_symbol", "the variable has 16", 1},
        {"not_a_symbol", "with no & and no quotes", 13},
        {"free_host", "cudaFree got a host pointer", 1},
        {"free_middle", "middle of a buffer", 1},
        {"no_event", "never created", 400},
        {"double_free", "freed twice", 1},
        {"host_reads", "the host read the buffer from mistakes.cu:"},
        {"host_copies", "Host code uses device memory"},
        {"host_frees", "needs cudaFree"},
        {"host_crashes", "The host's code crashed"},
        {"no_blocks", "0 blocks of 32 threads"},
        {"bounds", "allows 16 threads", 1},
        {"shared", "81920 bytes in all", 1},
        {"null_pointer", "null pointer", 700},
        {"host_pointer", "not the device's"},
        {"host_variable", "whose address the host passed"},
        {"past_the_end", "wrote byte 128 of the buffer"},
        {"race", "A race on global memory", 0},
        {"barrier", "skip a barrier"},
        {"helper_in_branches", "skip a barrier"},
        {"mixed_warp_functions", "different warp functions"},
        {"division", "divided by zero"},
        {"misaligned", "not a multiple of 4", 716},
        {"grid_barrier", "not cooperative", 719},
        {"past_the_heap_block", "byte 16 of a block from malloc or new"},
        {"host_object", "an object that the host constructed"},
        {"no_wait", "without waiting", 0},
        {"no_wait_for_copy", "without waiting", 0},
        {"row_pointers", "the host cannot write"}};
    const Sandbox sandbox;
    for (const auto& [name, words, error] : mistakes) {
        if (!device_is_emulated && !error) continue;
        const ProcessResult result = exec(sandbox, {program("mistakes.cu"), "--", name});
        INFO(name << '\n' << result.output);
        CHECK(result.exit_code == (device_is_emulated ? 1 : 0));
        if (error) CHECK(contains(result.output, fmt::format("error {}\n", *error)));
        if (!device_is_emulated) continue;
        CHECK(contains(result.output, words));
        CHECK(contains(result.output, place_of(name)));
    }
}

TEST_CASE("without the checker, errors have the same codes, and the exit code is the program's",
          "[exec]") {
    const Sandbox sandbox;
    for (const auto& [name, error] : {std::pair("long_copy", 1),
                                      {"bounds", 1},
                                      {"null_pointer", 700},
                                      {"assertion", 710},
                                      {"race", 0}}) {
        const ProcessResult result =
            exec(sandbox, {program("mistakes.cu"), "--no-check", "--", name});
        INFO(result.output);
        CHECK(result.exit_code == 0);
        CHECK(result.output.ends_with(fmt::format("error {}\n", error)));
    }
}

TEST_CASE("a program gets its headers, macros, arguments and input, and is compiled once",
          "[exec]") {
    const Sandbox sandbox;
    const auto write_header = [&](int number) {
        sandbox.write(
            "my headers/launch.h",
            fmt::format("\xEF\xBB\xBF__global__ void say(T x) {{ printf(\"%g\\n\", x + {}); }}\r\n"
                        "#define SAY(x) \\\r\n say << <1, 1 >> > (x)\r\n",
                        number));
    };
    sandbox.write("it's a.cu", R"(#include <cstdio>
        #include <launch.h>
        int main(int count, char** words) {
            T x = 0;
            if (scanf("%lf", &x) == 1 && FLAG) SAY(x);
            cudaDeviceSynchronize();
            printf("[%s] [%s]\n", words[1], words[2]);
            return count + 4;
        })");
    const auto run = [&] {
        return sandbox.run_script(
            R"(echo 0.5 | renderbook exec "it's a.cu" -I'my headers' -D T=double -DFLAG -- --help 'a b')");
    };
    write_header(1);
    const ProcessResult first = run();
    INFO(first.output);
    CHECK(first.exit_code == 7);
    CHECK(first.output.starts_with("Compiling"));
    CHECK(run().output == "1.5\n[--help] [a b]\n");
    write_header(2);
    CHECK(contains(run().output, "2.5\n"));
}

TEST_CASE("no shell acts on a file's name", "[exec]") {
    const Sandbox sandbox;
    const ProcessResult result = exec(sandbox, {sandbox.write("$(touch x).cu", "int main() {}")});
    INFO(result.output);
    CHECK(result.exit_code == (device_is_emulated ? 0 : 2));
    CHECK_FALSE(fs::exists(sandbox / "x"));
}

TEST_CASE("bad input is refused, and a compile error has its line", "[exec]") {
    const Sandbox sandbox;
    sandbox.write("a.cu", "#include \"b.h\"\nint main() {}\n");
    sandbox.write("b.h", "\nint x = typo;\n");
    for (const auto& [arguments, code, words] : {std::tuple(Words{"a.cu"}, 1, "b.h:2: "),
                                                 {{"c.cu"}, 2, "cannot read c.cu"},
                                                 {{"b.h"}, 2, "Headers need not be named"},
                                                 {{"a.cu", "-I", "nowhere"}, 2, "no such folder"},
                                                 {{}, 2, "FILE is required"}}) {
        const ProcessResult result = exec(sandbox, arguments);
        INFO(result.output);
        CHECK(result.exit_code == code);
        CHECK(contains(result.output, words));
    }
}

TEST_CASE("what is not CUDA is refused, as nvcc would", "[exec][slow]") {
    for (const auto& [text, words] :
         {std::pair("void k() {}\nint main() { k<<<1, 1>>>(); }", "must be marked __global__"),
          {"int f() { return 1; }\n__global__ void k(int* x) { *x = f(); }\nint main() {}",
           "marked __device__"}}) {
        const ProcessResult result = exec_text(text);
        INFO(result.output);
        CHECK(result.exit_code == 1);
        CHECK(contains(result.output, "a.cu:2: "));
        CHECK(contains(result.output, words));
    }
}

TEST_CASE("valid CUDA that is not emulated is called that, even beside a toolkit", "[exec][slow]") {
    if (!device_is_emulated) return;
    const Sandbox sandbox;
    sandbox.write("toolkit/crt/host_config.h", "");
    for (const char* header : {"mma.h", "cuda_fp16.h", "thrust/version.h"}) {
        sandbox.write(fs::path("toolkit") / header, "#error leaked\n");
    }
    for (const auto& [text, name] :
         {std::pair("#include <mma.h>", "tensor cores"),
          {"#include <cub/block/block_reduce.cuh>\n__global__ void k(int* x) { *x = "
           "cub::BlockReduce<int, 32>().Sum(1); }",
           "CUB"},
          {"#include \"cublas_v2.h\"", "cuBLAS"},
          {"__global__ void k(cudaTextureObject_t t) {}", "Texture"},
          {R"(__global__ void k(int* x) { asm("mov.u32 %0, %%laneid;" : "=r"(*x)); })",
           "Inline PTX"},
          {"__global__ void g() {} __global__ void k() { g<<<1, 1>>>(); }",
           "Dynamic parallelism"}}) {
        sandbox.write(
            "a.cu",
            fmt::format("#include <cuda_fp16.h>\n#include <thrust/version.h>\n{}\nint main() {{}}",
                        text));
        const ProcessResult result = exec(sandbox, {"a.cu", "-I", "toolkit"}, {"CPATH=toolkit"});
        INFO(result.output);
        CHECK(result.exit_code == 1);
        CHECK(contains(result.output, "a.cu:3: "));
        CHECK(contains(result.output, name));
        CHECK(contains(result.output, "is valid CUDA, but the emulated device lacks it; "));
    }
    CHECK_FALSE(contains(exec_text("int main() { int tex2D = typo; }").output, "valid CUDA"));
}

TEST_CASE("Thrust's memory works in kernels and copies", "[exec][slow]") {
    const ProcessResult result = exec_text(R"(
        #include <thrust/device_malloc.h>
        #include <thrust/device_vector.h>
        #include <thrust/sort.h>
        #include <thrust/universal_vector.h>
        __global__ void twice(int* x) { x[threadIdx.x] *= 2; }
        int main() {
            int host[]{3, 1, 2};
            thrust::device_vector<double> converted(host, host + 3);
            thrust::universal_vector<int> both(host, host + 3);
            const auto raw = thrust::device_malloc<int>(3);
            twice<<<1, 3>>>(thrust::raw_pointer_cast(both.data()));
            cudaDeviceSynchronize();
            thrust::copy(both.begin(), both.end(), raw);
            thrust::sort(raw, raw + 3, [] __device__ (int a, int b) { return a > b; });
            cudaMemcpy(host, raw.get(), sizeof host, cudaMemcpyDeviceToHost);
            thrust::transform(host, host + 3, host, [](int x) { return x + 1; });
            return host[0] * 10 + int(converted[2]);
        })");
    INFO(result.output);
    CHECK(result.exit_code == 72);
}

TEST_CASE("a long run is checked in part, says so, and still gives every result", "[exec][slow]") {
    const std::string text = R"(
        __global__ void work(int* sums, const int* ones, int* last) {
            int* sum = &sums[blockIdx.x];
            for (int i = 0; i < 1'000'000; ++i) *sum += ones[i % 2];
            if (blockIdx.x == 28 || blockIdx.x == 29) *last = blockIdx.x;
        }
        int main() {
            int* x;
            cudaMallocManaged(&x, 40 * sizeof(int));
            x[32] = x[33] = 1;
            work<<<32, 1>>>(x, x + 32, x + 34);
            cudaDeviceSynchronize();
            return x[25] == 1'000'000 ? 0 : 3;
        })";
    const ProcessResult partly = exec_text(text);
    INFO(partly.output);
    CHECK(partly.exit_code == 0);
    if (!device_is_emulated) return;
    CHECK(contains(partly.output, "launches at a.cu:11. Use --check-all"));
    CHECK(contains(exec_text(text, {"--check-all"}).output, "A race on global memory"));
}

TEST_CASE("what may be harmless is only a warning", "[exec][slow]") {
    if (!device_is_emulated) return;
    const ProcessResult result = exec_text(R"(#include <cstdio>
        __device__ int total;
        __global__ void k(int* x) { printf("%d\n", total = *x); *x = (int)(1e20F + *x); }
        int main() {
            int* x;
            cudaMalloc(&x, 4);
            k<<<1, 1>>>(x);
            return total;
        })");
    INFO(result.output);
    CHECK(result.exit_code == 0);
    CHECK(contains(result.output, "a.cu:3: thread 0 of block 0 read the buffer from a.cu:6"));
    CHECK(contains(result.output, "a.cu:3: thread 0 of block 0 made that cast"));
    CHECK(contains(result.output, "a.cu:8: the host read total"));
    CHECK(contains(result.output, "ends without waiting"));
}

TEST_CASE("a repeated launch has its effect whenever it has one", "[exec]") {
    const ProcessResult result = exec_text(R"(
        #include <cstdio>
        __device__ int calls;
        __global__ void slow(const int* in, int* out, int mode) {
            unsigned x = 0;
            for (int i = 0; i < 3'000'000; ++i) x = x * x + i;
            *out = *in + (x == 1);
            if (mode == 1) ++calls;
            if (mode == 2) printf("again ");
        }
        int main() {
            int* x;
            cudaMallocManaged(&x, 8);
            for (int mode = 0; mode < 3; ++mode) {
                for (int i = 0; i < 5; ++i) {
                    x[0] = i / 4;
                    slow<<<1, 1>>>(x, x + 1, mode);
                    cudaDeviceSynchronize();
                }
                if (x[1] != 1) return 99;
            }
            cudaMemcpyFromSymbol(x, calls, 4);
            return x[0];
        })");
    INFO(result.output);
    CHECK(result.exit_code == 5);
    CHECK(contains(result.output, "again again again again again "));
}

TEST_CASE("debug stops at main, in a kernel's thread, and at a finding", "[exec][slow]") {
    if (!device_is_emulated || !has_programs({"gdb"})) return;
    const std::string line = split(place_of("past_the_end"), ':')[1];
    const ProcessResult result = Sandbox().run_script(
        fmt::format("command=$(renderbook debug {} -- past_the_end </dev/null | tail -n 1)\n"
                    "printf '%s\\n' 'break mistakes.cu:{} if threadIdx.x == 5' continue 'print "
                    "threadIdx' continue | eval \"$command\"",
                    as_typed({program("mistakes.cu")}), line));
    INFO(result.output);
    CHECK(contains(result.output, "int main("));
    CHECK(contains(result.output, "{x = 5, y = 0, z = 0}"));
    CHECK(contains(result.output, "in rb::checker::mistake_found()"));
}

TEST_CASE("a task may use the same CUDA", "[exec][slow]") {
    const Sandbox sandbox;
    hand_in(sandbox, "1.1", R"(
        #include <cooperative_groups.h>
        #include <cooperative_groups/reduce.h>
        #include <cuda_fp16.h>
        #include <curand_kernel.h>
        #include <device_launch_parameters.h>
        namespace cg = cooperative_groups;
        struct Dice { __device__ virtual float roll(curandState* s) const { return curand_uniform(s); } };
        __global__ void __launch_bounds__(32) draw(float* sum) {
            curandState state;
            curand_init(1, threadIdx.x, 0, &state);
            const Dice* dice = new Dice;
            const float all = cg::reduce(cg::coalesced_threads(), __half2float(dice->roll(&state)), cg::plus<float>());
            if (threadIdx.x == 0) atomicAdd(sum, all);
            delete dice;
        }
        void warm_up() {
            cudaDeviceProp device;
            cudaStream_t stream;
            float* sum;
            cudaGetDeviceProperties(&device, 0);
            cudaStreamCreate(&stream);
            cudaMallocManaged(&sum, 4);
            *sum = 0;
            void (*const table[])(float*){draw};
            table[0]<<<1, device.warpSize, 0, stream>>>(sum);
            if (cudaStreamSynchronize(stream) != cudaSuccess || *sum < 8) throw std::runtime_error(cudaGetErrorName(cudaGetLastError()));
            cudaFree(sum);
        }
        )" + replaced(solved("1.1"), "film_kernel<<<", "warm_up(); film_kernel<<<"));
    REQUIRE(contains(solved("1.1"), "film_kernel<<<"));
    for (const Words& settings : {Words{"CUDACXX=none"}, Words{}}) {
        if (!device_is_emulated && !settings.empty()) continue;
        const ProcessResult result =
            sandbox.run("renderbook_tools", {"grade", "1.1", "--submission", "hand-in"}, settings);
        INFO(result.output);
        CHECK(result.exit_code == 0);
    }
}

}  // namespace
}  // namespace rb
