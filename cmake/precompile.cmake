# The standard library, fmt and GLM are a third of the time that most files take. So they are
# compiled once for each set of flags, and a target names the set that it uses.

set(rb_common_headers
  <algorithm> <array> <chrono> <filesystem> <functional> <iostream> <map> <memory> <numeric>
  <optional> <set> <span> <sstream> <string> <vector> <fmt/format.h>
  "${PROJECT_SOURCE_DIR}/common/math/vector.h")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/nothing.cpp" CONTENT "")

# rb_add_header_set(NAME [HEADER...]): precompiles these headers and the common ones.
function(rb_add_header_set name)
  add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/nothing.cpp")
  target_link_libraries(${name} PRIVATE rb_device rb_fmt OpenMP::OpenMP_CXX)
  target_precompile_headers(${name} PRIVATE ${rb_common_headers} ${ARGN})
endfunction()

# rb_use_header_set(NAME TARGET...)
function(rb_use_header_set name)
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endforeach()
endfunction()

rb_add_header_set(optimised_headers)
rb_add_header_set(unoptimised_headers)
target_compile_options(unoptimised_headers PRIVATE -O0)
