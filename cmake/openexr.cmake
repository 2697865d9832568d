# The converter for OpenEXR images. It is optional, and nothing else links the library.

find_package(OpenEXR QUIET)
if(NOT OpenEXR_FOUND)
  return()
endif()

add_executable(convert_exr common/converters/convert_exr.cpp)
# The library's target was renamed in version 3.
target_link_libraries(convert_exr PRIVATE
  $<TARGET_NAME_IF_EXISTS:OpenEXR::OpenEXR> $<TARGET_NAME_IF_EXISTS:OpenEXR::IlmImf>)
target_compile_options(convert_exr PRIVATE -O1)
set_target_properties(convert_exr PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/renderbook" INSTALL_RPATH_USE_LINK_PATH ON)
rb_never_sanitize(convert_exr)  # OpenEXR is not built that way
add_dependencies(rb_common convert_exr)
install(TARGETS convert_exr DESTINATION lib/renderbook)
