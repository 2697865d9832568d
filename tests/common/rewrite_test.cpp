// device_test.cu shows that rewritten launches run. These show what the rewriter leaves alone.
#include "common/device/emulated/rewriter/rewrite.h"

#include "common/system/text.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

namespace rb::emulated {
namespace {

const char* const in_string = R"cuda(puts("\" k<<<1, 2>>>(x)");)cuda";
const char* const in_raw_string = R"cuda(R"x(" k<<<1, 2>>>() )x")cuda";

TEST_CASE("comments, literals and lookalikes are not launches", "[rewrite]") {
    const std::string source =
        GENERATE(as<std::string>(), "// k<<<1, 2>>>(x);\n", "/* k<<<1, 2>>>(x); */", in_string,
                 in_raw_string, "operator<<<T>(A<B<C<int>>> a);", "extern int table[];",
                 "k<<<1, 2>>(x);\nA<B<C<int>>> a;", "<<<", "extern", "\"open", "");
    CHECK(rewrite_cuda(source) == source);
}

TEST_CASE("a launch after an awkward literal is found", "[rewrite]") {
    const std::string before =
        GENERATE(as<std::string>(), "int n = 1'000; ", "char c = '\"'; ", "// don't\n");
    CHECK_FALSE(contains(rewrite_cuda(before + "k<<<1, 2>>>(x);"), "<<<"));
}

TEST_CASE("the whole of a kernel's expression is launched, and no more", "[rewrite]") {
    const std::string before = GENERATE(as<std::string>(), "", "; ", "if (a > b) ", "else ",
                                        "case 1: ", "#define GO(x) \\\n");
    const std::string kernel = GENERATE(as<std::string>(), "k", "::a::k<(1 > 0), B<int>>", "(*p)",
                                        "t[i + 1].k", "p->k", "pick(f(1))", "a<1>::k");
    CHECK(contains(rewrite_cuda(before + kernel + "<<<n >> 1, 2>>>(x);"),
                   "RENDERBOOK_KERNEL(" + kernel + "), n >> 1, 2)(x);"));
}

TEST_CASE("only a kernel's own body begins with its limits", "[rewrite]") {
    CHECK(contains(
        rewrite_cuda("template <int n> __launch_bounds__(2 * (n), 1) __global__ void k() {}"),
        "{ RENDERBOOK_KERNEL_BEGINS(2 * (n), 1) }"));
    const std::string source = GENERATE(as<std::string>(), "__global__ void k();\nint f() {}",
                                        "#define KERNEL __global__ void\nint f() {}",
                                        "__device__ int f() { __shared__ int x; }");
    CHECK(rewrite_cuda(source) == source);
}

TEST_CASE("every line keeps its number", "[rewrite]") {
    const std::vector<std::string> lines =
        split(rewrite_cuda("a::k<int,\r\n 2>\n<<<grid, // how many\n block>>>(\nx);\nlast"), '\n');
    REQUIRE(lines.size() == 6);
    CHECK(contains(lines[2], "grid, // how many"));
    CHECK(lines[5] == "last");
}

}  // namespace
}  // namespace rb::emulated
