# Catch2 2 is one header, and Catch2 3 a library. support/catch.h covers the difference.
add_library(rb_catch STATIC support/catch.cpp)
target_link_libraries(rb_catch PUBLIC Catch2::Catch2 rb_common)
target_compile_options(rb_catch PRIVATE -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(rb_catch PUBLIC RENDERBOOK_CATCH_3)
endif()

# The main function and the helpers of every lab's autograder.
add_library(rb_grader OBJECT
  grader/diagnosis.cpp grader/illustration.cpp grader/main.cpp grader/mismatch.cpp grader/trial.cpp)
target_link_libraries(rb_grader PUBLIC rb_catch rb_checker rb_tools)

# The same for the project's own tests.
add_library(rb_testing OBJECT
  support/answers.cpp support/commands.cpp support/main.cpp support/rendering.cpp support/sandbox.cpp)
target_link_libraries(rb_testing PUBLIC rb_catch rb_tools nlohmann_json::nlohmann_json)

# Tests spend their time in the code under test, and compile three times as fast like this.
target_compile_options(rb_grader PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O0>)
target_compile_options(rb_testing PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O0>)

rb_add_header_set(test_headers "${CMAKE_CURRENT_SOURCE_DIR}/support/catch.h")
target_link_libraries(test_headers PRIVATE Catch2::Catch2)
target_compile_definitions(test_headers PRIVATE $<TARGET_PROPERTY:rb_catch,INTERFACE_COMPILE_DEFINITIONS>)
target_compile_options(test_headers PRIVATE -O0)
# It must define a macro before it includes Catch2.
set_source_files_properties(grader/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# One CTest test for each file, whose test cases carry the file's name as their tag. CTest's
# label is LABEL.
function(rb_add_tests target label)
  foreach(file IN LISTS ARGN)
    get_filename_component(name "${file}" NAME_WE)
    string(REGEX REPLACE "_test$" "" name ${name})
    add_test(NAME ${label}.${name} COMMAND ${target} "[${name}]")
    set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} TIMEOUT 900
      ENVIRONMENT OMP_WAIT_POLICY=passive  # two tests share the cores
      SKIP_REGULAR_EXPRESSION "Skipped: this test needs")
  endforeach()
endfunction()

file(GLOB host_tests CONFIGURE_DEPENDS common/*.cpp)
file(GLOB kernel_tests CONFIGURE_DEPENDS common/*.cu)
add_executable(common_tests ${host_tests} "${PROJECT_SOURCE_DIR}/common/device/emulated/rewrite.cpp")
rb_add_kernels(common_tests ${kernel_tests})
target_link_libraries(common_tests PRIVATE rb_testing rb_app rb_checker rb_path rb_raster rb_photon Stb::Stb)
rb_add_tests(common_tests common ${host_tests} ${kernel_tests})

# checker_test.cpp compiles these by itself. This target keeps them under the warnings and the linter.
add_library(checked_kernels OBJECT)
rb_add_kernels(checked_kernels common/kernels/right.cu common/kernels/wrong.cu)
target_link_libraries(checked_kernels PRIVATE rb_device)

# Only fuzz/run.sh links it. Otherwise it is here for the warnings and the linter.
if(RENDERBOOK_FUZZ)
  add_executable(load_fuzzer fuzz/load_fuzzer.cpp)
  target_link_options(load_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(load_fuzzer OBJECT fuzz/load_fuzzer.cpp)
endif()
target_link_libraries(load_fuzzer PRIVATE rb_common)

file(GLOB tool_tests CONFIGURE_DEPENDS tools/*.cpp)
add_executable(tools_tests ${tool_tests})
target_link_libraries(tools_tests PRIVATE rb_testing)
add_dependencies(tools_tests renderbook_tools)
rb_add_tests(tools_tests tools ${tool_tests})

rb_use_header_set(test_headers rb_grader rb_testing common_tests tools_tests)
