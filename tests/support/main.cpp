#include "tests/support/catch.h"
#include "tests/support/sandbox.h"

int main(int argc, char** argv) {
    constexpr int skipped = 77;  // as CTest is told
    if (!rb::run_catch({argv + 1, argv + argc})) return 1;
    return rb::has_skipped_a_test ? skipped : 0;
}
