# A lab is a folder of one name in labs/, reference_cpu/ and tests/. Its targets follow from that.

# rb_add_ptx(NAME TARGET...): compiles these targets' kernels for the simulator, into build/*/ptx. A
# pipeline has no kernels of its own.
function(rb_add_ptx name)
  foreach(target IN LISTS ARGN)
    get_property(files TARGET ${target} PROPERTY rb_kernel_files)
    list(FILTER files EXCLUDE REGEX "/pipeline.cu$")
    foreach(file IN LISTS files)
      set(ptx "${PROJECT_BINARY_DIR}/ptx/${file}.ptx")
      add_custom_command(OUTPUT "${ptx}"
        COMMAND "${kit}/compile_emulated" lab_ptx "${PROJECT_SOURCE_DIR}/${file}" "${ptx}"
        DEPENDS ${target} ${to_simulate} COMMENT "Building the PTX of ${file}" VERBATIM)
      list(APPEND outputs "${ptx}")
    endforeach()
  endforeach()
  if(NOT to_simulate)
    set(outputs "")
  endif()
  add_custom_target(${name} ALL DEPENDS ${outputs})
  add_dependencies(${name} kit_to_simulate)
endfunction()

# On a GPU, the solved tasks are compiled for plain scenes, as a learner's are (common/scene/material.h).
# Those that trace or shade are compiled once more, into a module that a detailed scene loads.
function(rb_add_details_module folder)
  string(SUBSTRING ${folder} 3 -1 namespace)
  file(GLOB tasks CONFIGURE_DEPENDS labs/${folder}/tasks/*.cu)
  set_source_files_properties(${tasks} PROPERTIES COMPILE_DEFINITIONS RENDERBOOK_PLAIN_SCENES)
  set(sources "${PROJECT_BINARY_DIR}/nothing.cpp")
  foreach(task IN LISTS tasks)
    file(STRINGS "${task}" uses_scene REGEX "DeviceScene scene|Sampler sampler")
    if(NOT uses_scene)
      continue()
    endif()
    file(STRINGS "${task}" functions REGEX "^void [a-z_]+\\(")
    list(TRANSFORM functions REPLACE "^void ([a-z_]+).*" "RENDERBOOK_ENTRY_POINT(rb, ${namespace}, \\1)\n")
    string(CONCAT entry_points ${functions})
    get_filename_component(name "${task}" NAME)
    set(source "${PROJECT_BINARY_DIR}/details/${folder}/tasks/${name}")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
      "#include \"${task}\"\n#include \"common/tasks/entry_point.h\"\n${entry_points}")
    list(APPEND sources "${source}")
  endforeach()
  add_library(lab${folder}_details MODULE ${sources})
  set_target_properties(lab${folder}_details PROPERTIES CUDA_VISIBILITY_PRESET hidden)
  target_link_libraries(lab${folder}_details PRIVATE rb_device)
  target_compile_options(lab${folder}_details PRIVATE -w)  # the lab itself has the warnings
  add_dependencies(lab${folder} lab${folder}_details)
  install(TARGETS lab${folder}_details DESTINATION lib)
endfunction()

function(rb_add_lab folder)
  string(SUBSTRING ${folder} 0 2 number)
  set(lab lab${number})
  file(GLOB reference CONFIGURE_DEPENDS reference_cpu/${folder}/*.cpp)
  file(GLOB support CONFIGURE_DEPENDS labs/${folder}/support/*.cpp)
  file(GLOB kernels CONFIGURE_DEPENDS
    labs/${folder}/pipeline.cu labs/${folder}/tasks/*.cu labs/${folder}/support/*.cu)

  add_library(${lab}_reference STATIC ${reference})
  target_link_libraries(${lab}_reference PUBLIC rb_common)

  # Everything except main.cpp, so that the lab's tests can link it too.
  add_library(${lab} STATIC ${support})
  rb_add_kernels(${lab} ${kernels})
  target_link_libraries(${lab} PUBLIC ${lab}_reference rb_app)
  if(rb_is_handout)  # a starter has no use yet for most of its parameters
    target_compile_options(${lab} PRIVATE -w)
  endif()

  add_executable(lab${folder} labs/${folder}/main.cpp)
  target_link_libraries(lab${folder} PRIVATE ${lab})
  add_dependencies(lab${folder} kit_to_run)
  add_dependencies(labs lab${folder})
  rb_use_header_set(optimised_headers ${lab}_reference ${lab} lab${folder})

  if(RENDERBOOK_DEVICE STREQUAL "cuda")
    rb_add_details_module(${folder})
  endif()
  rb_add_ptx(${lab}_ptx ${lab})
  add_dependencies(${lab}_ptx common_ptx)

  # The same lab, as a process in which one task is profiled.
  if(TARGET rb_lab_host)
    add_executable(${lab}_profiler labs/${folder}/main.cpp)
    target_link_libraries(${lab}_profiler PRIVATE rb_lab_host ${lab})
    add_dependencies(${lab}_profiler confine_compiler kit_to_grade kit_to_simulate)
    rb_use_header_set(optimised_headers ${lab}_profiler)
  else()
    add_custom_target(${lab}_profiler)
    add_dependencies(${lab}_profiler kit_to_simulate)
  endif()
  add_dependencies(profiler ${lab}_profiler)

  # A lab that needs another library, or flags of its own, adds them to the target ${lab} in one of
  # these files.
  file(GLOB extras CONFIGURE_DEPENDS labs/${folder}/support/*.cmake)
  foreach(file IN LISTS extras)
    include(${file})
  endforeach()
endfunction()

# The grader links no task, so it has no solution to fall back on.
function(rb_add_grader folder)
  string(SUBSTRING ${folder} 0 2 number)
  set(lab lab${number})
  file(GLOB task_tests CONFIGURE_DEPENDS tests/${folder}/tasks/*.cpp)
  file(GLOB remote_arguments CONFIGURE_DEPENDS tests/${folder}/tasks/remote_arguments.h)
  # `grade --hidden` puts an instructor's tests where this finds them.
  file(GLOB_RECURSE hidden_tests CONFIGURE_DEPENDS "${PROJECT_BINARY_DIR}/hidden/${folder}/*.cpp")

  add_library(${lab}_task_tests OBJECT ${task_tests})
  target_link_libraries(${lab}_task_tests PUBLIC ${lab}_reference rb_grader)
  rb_use_header_set(test_headers ${lab}_task_tests)

  # Tests run in the order in which they are linked, and the hidden ones must come last.
  add_library(${lab}_hidden_tests OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/nothing.cpp" ${hidden_tests})
  target_link_libraries(${lab}_hidden_tests PUBLIC ${lab}_reference rb_grader)
  add_executable(${lab}_grader)
  add_executable(${lab}_grader_with_hidden EXCLUDE_FROM_ALL)
  target_link_libraries(${lab}_grader PRIVATE ${lab}_task_tests rb_grader)
  target_link_libraries(${lab}_grader_with_hidden PRIVATE ${lab}_task_tests ${lab}_hidden_tests rb_grader)
  add_dependencies(${lab}_grader task_hosts confine_compiler kit_to_grade)
  add_dependencies(${lab}_grader ${lab}_profiler)
  add_dependencies(graders ${lab}_grader)

  if(remote_arguments)
    set_source_files_properties(${task_tests} ${hidden_tests} PROPERTIES
      COMPILE_OPTIONS "-include;${remote_arguments}")
  endif()
endfunction()

file(GLOB rb_lab_folders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/labs" labs/[0-9][0-9]_*)
rb_add_ptx(common_ptx rb_common rb_raster)
add_custom_target(labs)
add_custom_target(profiler)  # of every lab
foreach(folder IN LISTS rb_lab_folders)
  rb_add_lab(${folder})
  if(rb_can_grade)
    rb_add_grader(${folder})
  endif()
endforeach()
