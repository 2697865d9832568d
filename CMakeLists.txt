cmake_minimum_required(VERSION 3.22)
project(Renderbook VERSION 0.1.0 LANGUAGES CXX)

set(RENDERBOOK_DEVICE emulated CACHE STRING "Where kernels run: cuda or emulated")
option(RENDERBOOK_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

find_package(Catch2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt 8.1 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED)
find_package(Stb REQUIRED)
find_package(tinyobjloader REQUIRED)

include(cmake/ccache.cmake)

# The triangle test is watertight only if the host compiler leaves its arithmetic as written.
set(rb_host_math_flags -ffp-contract=off -fno-math-errno)
set(rb_host_warnings -Wall -Wextra -Wshadow)
if(RENDERBOOK_WERROR)
  list(APPEND rb_host_warnings -Werror)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${rb_host_math_flags};${rb_host_warnings};-Wpedantic>")

# Every use of nvcc has these, in either build.
set(rb_nvcc_flags
  --expt-relaxed-constexpr            # std::max and its kin in kernels
  --extended-lambda                   # __device__ lambdas for Thrust
  -Werror=cross-execution-space-call  # a host function called from a kernel
  -diag-suppress=20012,3012)          # GLM: defaulted members marked __device__, and a volatile

# For what runs with a task's compiler, whose limits leave AddressSanitizer no room.
function(rb_never_sanitize target)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
endfunction()

# fmt, linked statically into each program and into the emulator. Debian has only a shared library.
add_library(rb_fmt STATIC common/system/fmt_implementation.cpp)
target_include_directories(rb_fmt SYSTEM PUBLIC
  "$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_options(rb_fmt PRIVATE -w -O1)
set_target_properties(rb_fmt PROPERTIES POSITION_INDEPENDENT_CODE ON)

# rb_device carries what any code that touches the device needs. Each device's file adds its own
# runtime to it, and defines rb_add_kernels(TARGET FILE...).
add_library(rb_device INTERFACE)
target_include_directories(rb_device INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(rb_device INTERFACE glm::glm)
if(NOT RENDERBOOK_DEVICE MATCHES "^(cuda|emulated)$")
  message(FATAL_ERROR "RENDERBOOK_DEVICE is '${RENDERBOOK_DEVICE}', but must be cuda or emulated")
endif()
include(cmake/emulator.cmake)
include(cmake/${RENDERBOOK_DEVICE}.cmake)
include(cmake/embed.cmake)
include(cmake/precompile.cmake)
include(cmake/grading.cmake)

set(rb_is_handout YES)
if(EXISTS "${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt")
  set(rb_is_handout NO)
endif()
add_subdirectory(common)
include(cmake/assimp.cmake)
add_subdirectory(tools)
include(cmake/openexr.cmake)
if(rb_can_grade)
  add_subdirectory(tests/grader)
endif()
include(cmake/task_kit.cmake)
include(cmake/editor.cmake)
include(cmake/labs.cmake)
include(cmake/install.cmake)
if(rb_can_grade AND NOT rb_is_handout)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
