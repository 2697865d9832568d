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
add_library(rb_grader OBJECT diagnosis.cpp illustration.cpp main.cpp mismatch.cpp trial.cpp
  field_errors.cpp place_patterns.cpp randomness.cpp value_patterns.cpp variations.cpp)
target_link_libraries(rb_grader PUBLIC rb_catch rb_checker rb_tools)
# Tests spend their time in the code under test, and compile three times as fast like this.
target_compile_options(rb_grader PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O0>)
rb_use_header_set(test_headers rb_grader)
# It must define a macro before it includes Catch2.
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
