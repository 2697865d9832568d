# Compiles the text files that match `pattern` into `target`. `header` declares `function`, which
# returns each text under a part of its file's name: `key` is NAME, or NAME_WE for no extension.
function(rb_embed target header function key pattern)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${pattern}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" ${key})
    file(READ "${file}" text)
    string(APPEND entries "\n{\"${name}\", R\"embedded(${text})embedded\"},")
  endforeach()
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded_files.cpp.in" ${function}.cpp @ONLY)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
endfunction()
