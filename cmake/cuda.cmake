# The real device: nvcc compiles the kernels.

# Machine code for two generations, and PTX that the driver compiles for any other card from
# compute capability 7.5 on. The launcher passes the number of the card that it finds.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75 90 CACHE STRING "Compute capabilities to compile for")
endif()
enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake itself knows this only from 3.25.2 on
find_package(CUDAToolkit 12 REQUIRED)
target_link_libraries(rb_device INTERFACE CUDA::cudart_static)

list(JOIN rb_host_math_flags "," host_math_flags)
set(nvcc_flags ${rb_nvcc_flags} -Xcompiler=${host_math_flags}
  -lineinfo)  # source lines in compute-sanitizer and Nsight
list(JOIN rb_host_warnings "," host_warnings)
set(nvcc_warnings -Xcompiler=${host_warnings})
if(RENDERBOOK_WERROR)
  list(APPEND nvcc_warnings -Werror=all-warnings)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_flags};${nvcc_warnings}>")
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fopenmp>")  # for_each on the CPU

function(rb_add_kernels target)
  target_sources(${target} PRIVATE ${ARGN})
endfunction()

set(rb_cuda_task_compiler "${CMAKE_CUDA_COMPILER}" -Xcompiler=${host_math_flags})
if(CMAKE_CUDA_HOST_COMPILER)
  list(APPEND rb_cuda_task_compiler "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
endif()
foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
  if(architecture MATCHES "^([0-9]+[a-z]?)")
    set(number ${CMAKE_MATCH_1})
    list(APPEND rb_cuda_task_compiler "-gencode=arch=compute_${number},code=[sm_${number},compute_${number}]")
  else()
    list(APPEND rb_cuda_task_compiler -arch=${architecture})
  endif()
endforeach()

# Before version 10, fmt turns constexpr off under nvcc, and then does not compile as C++20.
if(fmt_VERSION VERSION_LESS 10)
  target_compile_definitions(rb_fmt INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:FMT_USE_CONSTEXPR=1>)
endif()
