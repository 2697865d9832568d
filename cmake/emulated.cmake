# The emulated device: the host compiler compiles the kernels, once their launches are rewritten.

target_link_libraries(rb_device INTERFACE rb_emulator)
target_compile_definitions(rb_device INTERFACE ${rb_thrust_on_host} RENDERBOOK_REPORTS_THRUST)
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
    set_property(TARGET ${target} APPEND PROPERTY rb_kernel_files "${name}")
  endforeach()
endfunction()
