# Files, processes and text. It knows no device, so the programs of both devices can link it.
add_library(rb_base STATIC
  system/command_line.cpp
  system/demangle.cpp
  system/draft.cpp
  system/errors.cpp
  system/files.cpp
  system/interrupt.cpp
  system/json_value.cpp
  system/outputs.cpp
  system/process.cpp
  system/progress_bar.cpp
  system/source_code.cpp
  system/table.cpp
  system/text.cpp
  system/watchdog.cpp)
target_include_directories(rb_base PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(rb_base PUBLIC rb_fmt OpenMP::OpenMP_CXX
  PRIVATE rb_device CLI11::CLI11 nlohmann_json::nlohmann_json)

# With the device, and the tasks' files and modules: all that the tools need.
add_library(rb_system STATIC
  device/identity.cpp
  device/memory_budget.cpp
  system/converter.cpp
  tasks/catalog.cpp
  tasks/compile_errors.cpp
  tasks/compiler.cpp
  tasks/folders.cpp
  tasks/module.cpp
  tasks/module_cache.cpp
  tasks/not_emulated.cpp
  tasks/off_limits.cpp
  tasks/task_files.cpp
  tasks/task_runner.cpp)
target_link_libraries(rb_system PUBLIC rb_base rb_device PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(tasks/folders.cpp PROPERTIES COMPILE_DEFINITIONS
  "RENDERBOOK_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";RENDERBOOK_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")
# Optimising CLI11 would add a quarter to the first build, and gain nothing.
set_source_files_properties(system/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

# Each of these watches the kernels of a task that is being graded.
if(rb_can_grade)
  add_library(rb_debug_info STATIC device/checker/debug_info.cpp)
  target_include_directories(rb_debug_info SYSTEM PRIVATE "${Dw_INCLUDE_DIR}")
  target_link_libraries(rb_debug_info PUBLIC rb_base PRIVATE "${Dw_LIBRARY}" "${Elf_LIBRARY}")

  add_library(rb_checker_emulated STATIC
    device/checker/barriers.cpp
    device/checker/call_logger.cpp
    device/checker/checker.cpp
    device/checker/checker_memory.cpp
    device/checker/device_variables.cpp
    device/checker/findings.cpp
    device/checker/host_accesses.cpp
    device/checker/host_variables.cpp
    device/checker/loaded_module.cpp
    device/checker/memory_map.cpp
    device/checker/ordering.cpp
    device/checker/program_checks.cpp
    device/checker/races.cpp
    device/checker/task_checks.cpp)
  target_link_libraries(rb_checker_emulated PUBLIC rb_emulator rb_debug_info ${CMAKE_DL_LIBS})

  if(RENDERBOOK_DEVICE STREQUAL "cuda")
    add_library(rb_checker_cuda STATIC device/checker/on_gpu.cpp)
    target_link_libraries(rb_checker_cuda PUBLIC rb_device rb_debug_info)
  endif()
endif()

# The simulator, and what turns its counters into a profile. A GPU's build adds the measured times.
if(RENDERBOOK_DEVICE STREQUAL "emulated")
  file(GLOB simulator CONFIGURE_DEPENDS device/simulator/*.cpp)
  add_library(rb_simulator STATIC ${simulator} device/simulator/ptx/syntax.cpp
    profiler/host_prices.cpp profiler/kernel_record.cpp profiler/recorder.cpp profiler/wastes.cpp)
  target_link_libraries(rb_simulator PUBLIC rb_profile ${CMAKE_DL_LIBS})
  target_compile_options(rb_simulator PRIVATE -O2)
elseif(TARGET CUDA::cupti)
  add_library(kernel_timer MODULE profiler/kernel_timer.cpp)
  target_include_directories(kernel_timer PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(kernel_timer PRIVATE CUDA::cupti)
else()
  add_custom_target(kernel_timer)
endif()

add_executable(adapt_ir device/simulator/ptx/adapt_ir.cpp)
target_compile_options(adapt_ir PRIVATE -O1)
rb_never_sanitize(adapt_ir)

# A profile's advice and reports, and the frame of every report.
add_library(rb_profile STATIC profiler/advice.cpp profiler/measure.cpp profiler/profile.cpp
  profiler/summary.cpp report/page.cpp)
target_link_libraries(rb_profile PUBLIC rb_system PRIVATE nlohmann_json::nlohmann_json)
rb_embed(rb_profile common/report/page_files.h page_files NAME common/report/page/*)
target_compile_options(rb_profile PRIVATE -O0)

# Other people's code, compiled without our warnings.
add_library(rb_third_party STATIC image/stb_implementation.cpp scene/readers/tinyobj_implementation.cpp)
target_compile_options(rb_third_party PRIVATE -w -O2)
target_compile_definitions(rb_third_party PUBLIC TINYOBJLOADER_USE_DOUBLE)
target_include_directories(rb_third_party SYSTEM PUBLIC
  "$<TARGET_PROPERTY:tinyobjloader::tinyobjloader,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(rb_third_party PUBLIC Stb::Stb)

# Scenes, images and engines.
file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS scene/*.cpp)
list(FILTER scene_sources EXCLUDE REGEX "_implementation.cpp$")
add_library(rb_common STATIC
  device/arena.cpp
  device/stage_timer.cpp
  engines/raster/host_bins.cpp
  engines/ray/build_bvh.cpp
  engines/ray/host_trace.cpp
  engines/ray/reinsert.cpp
  engines/ray/split_triangles.cpp
  engines/ray/traced_scene.cpp
  image/compare.cpp
  image/false_color.cpp
  image/hdr_file.cpp
  image/image_file.cpp
  image/lettering.cpp
  image/radiance_file.cpp
  image/sheet.cpp
  image/tone.cpp
  ${scene_sources})
rb_add_kernels(rb_common engines/ray/cluster_bvh.cu engines/ray/widen_bvh.cu)
target_link_libraries(rb_common PUBLIC rb_system PRIVATE rb_third_party nlohmann_json::nlohmann_json)
rb_embed(rb_common common/scene/readers/built_in.h built_in_scenes NAME_WE scenes/*.json)

# The raster engine's kernels.
add_library(rb_raster STATIC)
rb_add_kernels(rb_raster engines/raster/ordered_bins.cu engines/raster/pixel_details.cu
  engines/raster/rasterizer.cu)
target_link_libraries(rb_raster PUBLIC rb_common)

# The commands of every lab, with their reports and their window.
add_library(rb_app STATIC
  app/bands.cpp
  app/bench.cpp
  app/choose_bvh.cpp
  app/compare.cpp
  app/experiment.cpp
  app/idle_settings.cpp
  app/lab.cpp
  app/loaded_scene.cpp
  app/measure.cpp
  app/options.cpp
  app/output_files.cpp
  app/pixel_trace.cpp
  app/run.cpp
  app/setting.cpp
  app/simulation.cpp
  app/stages.cpp
  app/study.cpp
  app/summary.cpp
  report/chart.cpp
  report/gallery.cpp
  report/packing.cpp
  report/pages.cpp
  viewer/canvas.cpp
  viewer/controls.cpp
  viewer/painter.cpp
  viewer/screen.cpp
  viewer/view.cpp
  viewer/window.cpp)
target_link_libraries(rb_app PUBLIC rb_common rb_profile $<TARGET_NAME_IF_EXISTS:rb_simulator>
  PRIVATE nlohmann_json::nlohmann_json)
# Only packing works on each pixel. Optimising the rest would slow the first build, and gain nothing.
target_compile_options(rb_app PRIVATE -O0)
set_source_files_properties(report/packing.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

rb_use_header_set(optimised_headers rb_base rb_system rb_common rb_raster)
rb_use_header_set(unoptimised_headers rb_app rb_profile)

find_package(SDL2 QUIET)
if(SDL2_FOUND)
  add_library(rb_window MODULE viewer/sdl_window.cpp)
  target_include_directories(rb_window SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
  target_link_libraries(rb_window PRIVATE rb_device ${SDL2_LIBRARIES})
  add_dependencies(rb_app rb_window)
endif()
