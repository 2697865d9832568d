# The converter that decodes the meshes of glTF, PLY and STL files. Nothing else links assimp, so a
# build without it lacks only those formats.
find_package(assimp QUIET)
if(assimp_FOUND)
  add_executable(read_meshes common/converters/read_meshes.cpp)
  target_include_directories(read_meshes PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(read_meshes PRIVATE assimp::assimp)
  set_target_properties(read_meshes PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/renderbook"
    INSTALL_RPATH_USE_LINK_PATH ON)
  rb_never_sanitize(read_meshes)  # assimp is not built that way
  add_dependencies(rb_common read_meshes)
  install(TARGETS read_meshes DESTINATION lib/renderbook)
endif()
