# The project's own tests. A copy for a class has the graders, and none of this.
add_library(rb_testing OBJECT
  support/answers.cpp support/commands.cpp support/main.cpp support/pages.cpp
  support/rendering.cpp support/sandbox.cpp)
target_link_libraries(rb_testing PUBLIC rb_catch rb_tools nlohmann_json::nlohmann_json)
target_compile_options(rb_testing PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O0>)

# The cases of a file x_test.cpp carry the tag [x], and become the CTest tests LABEL.x and LABEL.x.slow.
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/support/list_tests.cmake")
function(rb_add_tests target label)
  list(TRANSFORM ARGN REPLACE "^.*/|(_test)?\\.(cpp|cu)$" "" OUTPUT_VARIABLE tags)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "rb_list_tests([=[$<TARGET_FILE:${target}>]=] ${label} ${tags})\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()

file(GLOB host_tests CONFIGURE_DEPENDS common/*.cpp)
file(GLOB kernel_tests CONFIGURE_DEPENDS common/*.cu)
add_executable(common_tests ${host_tests} ${rb_rewriter})
rb_add_kernels(common_tests ${kernel_tests})
target_link_libraries(common_tests PRIVATE rb_testing rb_app rb_checker_${RENDERBOOK_DEVICE} rb_raster Stb::Stb)
add_dependencies(common_tests kit_to_grade)
rb_add_tests(common_tests common ${host_tests} ${kernel_tests})

# checker_test.cpp and exec_test.cpp compile these by themselves. This target keeps them under the
# warnings and the linter.
add_library(checked_kernels OBJECT tools/programs/main.cpp)
rb_add_kernels(checked_kernels common/kernels/right.cu common/kernels/wrong.cu tools/programs/groups.cu
  tools/programs/kernels.cu tools/programs/mistakes.cu tools/programs/profiled.cu tools/programs/runtime.cu)
target_link_libraries(checked_kernels PRIVATE rb_device)

# Only fuzz/run.sh links these. Otherwise they are here for the warnings and the linter.
foreach(fuzzer load_fuzzer model_fuzzer ptx_fuzzer task_fuzzer)
  if(RENDERBOOK_FUZZ)
    add_executable(${fuzzer} fuzz/${fuzzer}.cpp)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${fuzzer} OBJECT fuzz/${fuzzer}.cpp)
  endif()
endforeach()
if(RENDERBOOK_DEVICE STREQUAL "emulated")
  target_link_libraries(ptx_fuzzer PRIVATE rb_simulator)
else()
  set_target_properties(ptx_fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_link_libraries(load_fuzzer PRIVATE rb_common)
target_link_libraries(model_fuzzer PRIVATE rb_common)
target_sources(task_fuzzer PRIVATE ${rb_rewriter})
target_link_libraries(task_fuzzer PRIVATE rb_tools)

add_executable(without_landlock support/without_landlock.cpp)
target_include_directories(without_landlock SYSTEM PRIVATE "${Seccomp_INCLUDE_DIR}")
target_link_libraries(without_landlock PRIVATE "${Seccomp_LIBRARY}")

file(GLOB tool_tests CONFIGURE_DEPENDS tools/*.cpp)
add_executable(tools_tests ${tool_tests})
target_link_libraries(tools_tests PRIVATE rb_testing)
add_dependencies(tools_tests renderbook_tools renderbook_exec graders without_landlock)
rb_add_tests(tools_tests tools ${tool_tests})

rb_use_header_set(test_headers rb_testing common_tests tools_tests)

foreach(folder IN LISTS rb_lab_folders)
  string(SUBSTRING ${folder} 0 2 number)
  set(lab lab${number})
  file(GLOB lab_tests CONFIGURE_DEPENDS ${folder}/*.cpp every_lab/*.cpp)
  file(GLOB lab_kernel_tests CONFIGURE_DEPENDS ${folder}/*.cu)
  add_executable(${lab}_tests ${lab_tests})
  rb_add_kernels(${lab}_tests ${lab_kernel_tests})
  target_compile_definitions(${lab}_tests PRIVATE LAB_FOLDER="${folder}")
  target_link_libraries(${lab}_tests PRIVATE ${lab} rb_testing)
  add_dependencies(${lab}_tests lab${folder} ${lab}_ptx ${lab}_grader renderbook_tools)
  add_dependencies(tools_tests lab${folder})
  rb_add_tests(${lab}_tests ${lab} ${lab_tests} ${lab_kernel_tests})
  rb_use_header_set(test_headers ${lab}_tests)
endforeach()
