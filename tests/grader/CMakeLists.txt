# Catch2 2 is one header, and Catch2 3 a library. support/catch.h covers the difference.
add_library(rb_catch STATIC ../support/catch.cpp)
target_link_libraries(rb_catch PUBLIC Catch2::Catch2 rb_common)
target_compile_options(rb_catch PRIVATE -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(rb_catch PUBLIC RENDERBOOK_CATCH_3)
endif()

rb_add_header_set(test_headers "${PROJECT_SOURCE_DIR}/tests/support/catch.h")
target_link_libraries(test_headers PRIVATE Catch2::Catch2)
target_compile_definitions(test_headers PRIVATE $<TARGET_PROPERTY:rb_catch,INTERFACE_COMPILE_DEFINITIONS>)
target_compile_options(test_headers PRIVATE -O0)

# The main function and the helpers of every lab's autograder.
add_library(rb_grader OBJECT
  main.cpp inspection.cpp recorder.cpp remote_device.cpp task_process.cpp trial.cpp illustration.cpp
  changes.cpp diagnosis.cpp field_errors.cpp mismatch.cpp place_patterns.cpp randomness.cpp
  value_patterns.cpp variations.cpp wrong_steps.cpp)
target_link_libraries(rb_grader PUBLIC rb_catch rb_tools rb_sandbox)
# The device belongs to the task's process; see remote_device.h.
foreach(call Malloc Free Memcpy Memset DeviceSynchronize GetLastError GetErrorString)
  target_link_options(rb_grader INTERFACE LINKER:--wrap=cuda${call})
endforeach()
# Tests spend their time in the code under test, and compile three times as fast like this.
target_compile_options(rb_grader PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O0>)
rb_use_header_set(test_headers rb_grader)
# It must define a macro before it includes Catch2.
set_source_files_properties(recorder.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# The program in which a task runs, for each device that this build has.
add_custom_target(task_hosts)
set(devices emulated ${RENDERBOOK_DEVICE})
list(REMOVE_DUPLICATES devices)
foreach(device IN LISTS devices)
  add_executable(task_host_${device} host/main.cpp host/server.cpp)
  target_link_libraries(task_host_${device} PRIVATE rb_checker_${device} rb_sandbox)
  # A task's process cannot open the libraries that its module needs, so it must have them already.
  target_link_options(task_host_${device} PRIVATE LINKER:--no-as-needed)
  add_dependencies(task_hosts task_host_${device})
endforeach()
