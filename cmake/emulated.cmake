# The emulated device: the host compiler compiles the kernels, once their launches are rewritten.

find_package(Boost REQUIRED CONFIG COMPONENTS context)
# The system's Thrust, not that of a CUDA toolkit on the PATH, which wants NVIDIA's runtime headers.
find_package(Thrust REQUIRED CONFIG NO_SYSTEM_ENVIRONMENT_PATH)

set(emulated "${PROJECT_SOURCE_DIR}/common/device/emulated")
set(thrust_on_host -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

add_executable(rewrite_launches "${emulated}/rewrite_main.cpp" "${emulated}/rewrite.cpp")
target_include_directories(rewrite_launches PRIVATE "${PROJECT_SOURCE_DIR}")
# It runs under the limit on a submission's compiler, which leaves AddressSanitizer no room.
target_compile_options(rewrite_launches PRIVATE -fno-sanitize=all)
target_link_options(rewrite_launches PRIVATE -fno-sanitize=all)

# A shared library, so that a lab and the task modules that it loads see one device.
add_library(rb_emulator SHARED "${emulated}/block.cpp" "${emulated}/checked_index.cpp"
  "${emulated}/hooks.cpp" "${emulated}/runtime.cpp")
target_include_directories(rb_emulator PUBLIC "${PROJECT_SOURCE_DIR}" "${emulated}")
target_link_libraries(rb_emulator PRIVATE Boost::context OpenMP::OpenMP_CXX)
target_compile_options(rb_emulator PRIVATE -g)  # so that gdb knows threadIdx

target_link_libraries(rb_device INTERFACE rb_emulator)
target_compile_definitions(rb_device INTERFACE ${thrust_on_host})
target_include_directories(rb_device SYSTEM INTERFACE
  "$<TARGET_PROPERTY:Thrust::Thrust,INTERFACE_INCLUDE_DIRECTORIES>")

function(rb_add_kernels target)
  foreach(file IN LISTS ARGN)
    get_filename_component(source "${file}" ABSOLUTE)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
    set(rewritten "${PROJECT_BINARY_DIR}/rewritten/${name}.cpp")
    add_custom_command(OUTPUT "${rewritten}"
      COMMAND rewrite_launches "${source}" "${rewritten}"
      DEPENDS rewrite_launches "${source}"
      COMMENT "Rewriting launches in ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${rewritten}")
    set_source_files_properties("${rewritten}" PROPERTIES COMPILE_OPTIONS -Wno-unknown-pragmas)
  endforeach()
endfunction()

# The checker reads a task through GCC's instrumentation, whichever compiler builds the rest.
set(gcc "${CMAKE_CXX_COMPILER}")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  find_program(RENDERBOOK_GCC g++ REQUIRED DOC "The compiler of learners' tasks")
  set(gcc "${RENDERBOOK_GCC}")
endif()
execute_process(COMMAND "${gcc}" -dumpversion OUTPUT_VARIABLE gcc_version OUTPUT_STRIP_TRAILING_WHITESPACE)
set(rb_task_compiler "${gcc}" ${rb_host_math_flags} ${thrust_on_host})
if(gcc_version VERSION_GREATER_EQUAL 12)
  list(APPEND rb_task_compiler -ftrivial-auto-var-init=pattern)  # a variable without a value shows
endif()
