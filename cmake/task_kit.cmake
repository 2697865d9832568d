# The kit: a folder with everything needed to compile one task file or program, and with no solution. Learners'
# files are not part of this build: they may be anywhere, and one that fails must not stop the rest.
# A graded task's compiler can read nothing else of the book, and runs as another user, so everybody
# may read this.

set(kit "${PROJECT_BINARY_DIR}/kit")
set(for_all OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
file(MAKE_DIRECTORY "${kit}/headers")
file(CHMOD "${kit}" "${kit}/headers" PERMISSIONS ${for_all})

function(rb_shell_words result)
  list(TRANSFORM ARGN REPLACE "'" "'\\\\''")
  list(TRANSFORM ARGN REPLACE "^.+$" "'\\0'")
  list(JOIN ARGN " " words)
  set(${result} "${words}" PARENT_SCOPE)
endfunction()

# /usr/include must keep its place at the end of the search path.
function(rb_include_folders result target)
  set(folders "")
  if(TARGET ${target})
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER folders EXCLUDE REGEX "^/usr/include/?$|NOTFOUND$")
  endif()
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# rb_copy_to_kit(LIST FILE NAME [DEPENDENCY]): appends the copy to LIST.
function(rb_copy_to_kit list file name)
  add_custom_command(OUTPUT "${kit}/${name}" COMMAND install -D "${file}" "${kit}/${name}"
    DEPENDS "${file}" ${ARGN} COMMENT "Copying ${name} to the kit" VERBATIM)
  set(${list} ${${list}} "${kit}/${name}" PARENT_SCOPE)
endfunction()

rb_include_folders(glm_folders glm::glm)
rb_include_folders(glm_header_folders glm::glm-header-only)
rb_include_folders(thrust_folders Thrust::Thrust)
list(APPEND glm_folders ${glm_header_folders})
list(TRANSFORM glm_folders PREPEND -I OUTPUT_VARIABLE library_includes)
list(TRANSFORM thrust_folders PREPEND -I OUTPUT_VARIABLE thrust_flags)
rb_shell_words(library_includes ${library_includes})
rb_shell_words(thrust_flags ${thrust_flags} ${rb_thrust_on_host})
rb_shell_words(nvcc_flags ${rb_nvcc_flags})
rb_shell_words(cuda_compiler ${rb_cuda_task_compiler})
rb_shell_words(gcc ${rb_emulated_task_compiler})
rb_shell_words(source_folder "${PROJECT_SOURCE_DIR}")

# Without nvcc, Clang's CUDA front end decides whether a task is valid CUDA.
find_program(RENDERBOOK_CLANG clang++ DOC "Clang 14 or later, for grading without nvcc")
if(RENDERBOOK_CLANG AND NOT EXISTS "${RENDERBOOK_CLANG}")
  set(RENDERBOOK_CLANG "")
endif()
rb_shell_words(clang "${RENDERBOOK_CLANG}")

# With these, Clang reads CUDA and ignores any toolkit. The editor's settings have them too.
set(rb_clang_cuda_flags
  -xcuda --cuda-device-only --cuda-gpu-arch=sm_75 -nocudainc -nocudalib --cuda-path=/nonexistent
  -Xclang -target-feature -Xclang +ptx64 -Xclang -fcuda-allow-variadic-functions
  -fno-aligned-allocation -fno-sized-deallocation -Wno-c++11-narrowing)
rb_shell_words(clang_flags ${rb_clang_cuda_flags})

foreach(device IN ITEMS emulated ${RENDERBOOK_DEVICE})
  configure_file(cmake/compile_${device}.sh.in "${kit}/compile_${device}" @ONLY FILE_PERMISSIONS ${for_all})
endforeach()
configure_file(cmake/emulated_compiler.sh.in "${kit}/emulated_compiler" @ONLY FILE_PERMISSIONS ${for_all})
configure_file(cmake/program_${RENDERBOOK_DEVICE}.sh.in "${kit}/compile_program" @ONLY FILE_PERMISSIONS ${for_all})

# A toolkit may lie among the system's headers. These hide those of its headers that the emulated
# device lacks; common/tasks/not_emulated.cpp has the message for each.
set(lacking_headers
  channel_descriptor.h cub/cub.cuh cublas.h cublas_v2.h cublasLt.h cublasXt.h cuda/barrier cuda/pipeline
  cuda_awbarrier.h cuda_awbarrier_primitives.h cuda_bf16.h cuda_egl_interop.h cuda_fp4.h cuda_fp6.h
  cuda_fp8.h cuda_gl_interop.h cuda_pipeline.h cuda_pipeline_primitives.h cuda_vdpau_interop.h cudaEGL.h
  cudaGL.h cudaTypedefs.h cudnn.h cufft.h cufftw.h cufftXt.h cupti.h curand_mtgp32_host.h cusolverDn.h
  cusolverSp.h cusparse.h cusparse_v2.h cooperative_groups/memcpy_async.h mma.h nccl.h npp.h nvjpeg.h
  nvml.h nvrtc.h nvToolsExt.h nvtx3/nvToolsExt.h nvtx3/nvtx3.hpp surface_types.h texture_types.h)
foreach(header IN LISTS lacking_headers)
  file(CONFIGURE OUTPUT "${kit}/lacking/${header}" CONTENT "#error The emulated device lacks this header.\n")
  get_filename_component(folder "${kit}/lacking/${header}" DIRECTORY)
  file(CHMOD "${folder}" "${kit}/lacking/${header}" PERMISSIONS ${for_all})
endforeach()

# What a confined compiler may read, besides the system's folders: programs with their parts, and headers.
set(toolchain "${RENDERBOOK_GCC}" "${CMAKE_CUDA_COMPILER}" "${CMAKE_CUDA_HOST_COMPILER}"
  "${RENDERBOOK_CLANG}" ${glm_folders} ${thrust_folders})
list(JOIN toolchain "\n" toolchain)
file(CONFIGURE OUTPUT "${kit}/toolchain" CONTENT "@toolchain@\n" @ONLY)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  common/*.h common/*.cuh labs/*.h reference_cpu/*.h tests/grader/remote.h tests/remote_arguments.h)
list(FILTER headers EXCLUDE REGEX "^labs/[^/]*/(tasks|support)/")
foreach(header IN LISTS headers)
  rb_copy_to_kit(to_run "${PROJECT_SOURCE_DIR}/${header}" include/${header})
endforeach()
set(base_headers ${to_run})
list(FILTER base_headers INCLUDE REGEX "/include/common/(device/|math/vector.h)")

# rb_precompile_for(LIST PURPOSE EXTENSION [HEADER...]): precompiles these headers, then the common
# ones.
function(rb_precompile_for list purpose extension)
  list(APPEND ARGN common/device/check.h common/device/span.h common/math/vector.h)
  list(TRANSFORM ARGN REPLACE "^.+$" "#include \"\\0\"\n")
  string(CONCAT text ${ARGN})
  set(header "${kit}/headers/${purpose}.h")
  file(CONFIGURE OUTPUT "${header}" CONTENT "${text}")
  file(CHMOD "${header}" PERMISSIONS ${for_all})
  add_custom_command(OUTPUT "${header}.${extension}" COMMAND "${kit}/compile_emulated" ${purpose}
    DEPENDS "${kit}/compile_emulated" "${kit}/emulated_compiler" "${header}" ${base_headers} VERBATIM)
  set(${list} ${${list}} "${header}.${extension}" PARENT_SCOPE)
endfunction()

if(TARGET rb_emulator)
  rb_copy_to_kit(to_emulate $<TARGET_FILE:rewrite_launches> rewrite_launches)
  rb_copy_to_kit(to_emulate $<TARGET_FILE:rb_emulator> librb_emulator.so)
  rb_precompile_for(to_grade grade gch)
  rb_precompile_for(never_built debug gch)
  if(RENDERBOOK_DEVICE STREQUAL "emulated")
    rb_precompile_for(to_run run gch)
    list(APPEND to_run ${to_emulate})
  else()
    rb_precompile_for(never_built run gch)  # for a task's cost
    list(APPEND to_grade ${to_emulate})
  endif()
  if(RENDERBOOK_CLANG)
    rb_precompile_for(to_judge clang pch common/device/front_end/prelude.h)
    rb_copy_to_kit(to_simulate $<TARGET_FILE:adapt_ir> adapt_ir)
    rb_precompile_for(to_simulate ptx pch common/device/simulator/headers/prelude.h)
  endif()
endif()
add_custom_target(kit_to_run DEPENDS ${to_run})
add_custom_target(kit_to_judge DEPENDS ${to_judge})
add_dependencies(kit_to_judge kit_to_run)
add_custom_target(kit_to_simulate DEPENDS ${to_simulate})
add_dependencies(kit_to_simulate kit_to_judge)
if(TARGET program_host)
  rb_copy_to_kit(to_exec $<TARGET_FILE:program_host> program_host)
  add_custom_target(kit_to_exec DEPENDS ${to_exec})
  add_dependencies(renderbook_exec kit_to_exec kit_to_simulate)
elseif(TARGET renderbook_exec)
  add_dependencies(renderbook_exec kit_to_run)
endif()
if(rb_can_grade)
  rb_copy_to_kit(to_grade $<TARGET_FILE:read_guard> libread_guard.so)
  add_custom_target(kit_to_grade DEPENDS ${to_grade})
  add_dependencies(kit_to_grade kit_to_judge)
endif()
