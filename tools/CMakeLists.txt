add_library(rb_landlock STATIC sandbox/landlock.cpp)
target_link_libraries(rb_landlock PUBLIC rb_base)

add_library(rb_tools STATIC course.cpp debug.cpp exam.cpp grade.cpp grade_command.cpp
  grade_formats.cpp hints.cpp progress.cpp sanitize.cpp score.cpp starters.cpp test_report.cpp
  compile/confined_compiler.cpp compile/cuda_rules.cpp compile/graded_build.cpp compile/warnings.cpp
  compile/host_constants.cpp
  editor.cpp
  class/autograder.cpp class/batch.cpp class/handout.cpp class/handout_files.cpp
  class/hidden_tests.cpp class/submission.cpp class/zip.cpp)
set_source_files_properties(exam.cpp class/hidden_tests.cpp class/zip.cpp PROPERTIES COMPILE_DEFINITIONS
  "RENDERBOOK_VERSION=\"${PROJECT_VERSION}\";RENDERBOOK_CMAKE=\"${CMAKE_COMMAND}\"")
target_link_libraries(rb_tools PUBLIC rb_system rb_landlock PRIVATE nlohmann_json::nlohmann_json)
# The tools spend their time waiting for the compiler, so optimising them only slows the build.
target_compile_options(rb_tools PRIVATE -O0)

add_executable(renderbook_tools main.cpp)
target_link_libraries(renderbook_tools PRIVATE rb_tools)

# The sandbox that isolates a task and its compiler.
if(rb_can_grade)
  add_library(rb_sandbox STATIC sandbox/privileges.cpp)
  target_include_directories(rb_sandbox SYSTEM PRIVATE "${Seccomp_INCLUDE_DIR}")
  target_link_libraries(rb_sandbox PUBLIC rb_landlock PRIVATE "${Seccomp_LIBRARY}")

  add_executable(confine_compiler sandbox/confine_compiler.cpp)
  target_link_libraries(confine_compiler PRIVATE rb_sandbox)

  add_library(read_guard MODULE sandbox/read_guard.cpp)
  target_link_libraries(read_guard PRIVATE ${CMAKE_DL_LIBS})
  target_link_options(read_guard PRIVATE LINKER:--as-needed)
  rb_never_sanitize(read_guard)
endif()

# The launcher compiles the probe by itself. This target keeps it under the warnings and the linter.
add_executable(gpu_probe)
rb_add_kernels(gpu_probe launcher/probe.cu)
target_link_libraries(gpu_probe PRIVATE rb_device)
rb_use_header_set(unoptimised_headers rb_tools)
