# The settings of clangd and VS Code. `start` copies editor/book to the book's folder, and editor/work
# to the learner's. In either build they name the emulated device's headers, so they need no toolkit.

# A list as JSON writes it, and so YAML too.
function(rb_json_list result)
  list(TRANSFORM ARGN REPLACE "[\"\\]" "\\\\\\0")
  list(TRANSFORM ARGN REPLACE "^.+$" "\n        \"\\0\"")
  list(JOIN ARGN "," items)
  set(${result} "[${items}]" PARENT_SCOPE)
endfunction()

function(rb_write_editor_settings)
  set(front_end "${PROJECT_SOURCE_DIR}/common/device/front_end")
  set(cuda_headers "${PROJECT_SOURCE_DIR}/common/device/emulated/include")
  set(library_folders ${glm_folders} ${thrust_folders})
  list(TRANSFORM library_folders PREPEND -isystem OUTPUT_VARIABLE library_includes)

  # When clangd completes a name, it adds an #include for it. For threadIdx that would be a header of
  # the emulated device, which nvcc refuses. It adds none from a folder that it knows through a link.
  set(link /proc/self/root)

  # By itself, clangd takes the newest GCC on the system, which may have no C++ library.
  set(standard_library ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER standard_library INCLUDE REGEX "/c\\+\\+(/|$)")
  list(TRANSFORM standard_library PREPEND -stdlib++-isystem)

  rb_json_list(cpp_flags -xc++ -std=c++20 -Wno-pragma-once-outside-header ${rb_thrust_on_host}
    "-I${cuda_headers}" "-I${link}${PROJECT_SOURCE_DIR}" ${library_includes} ${standard_library})
  rb_json_list(cuda_flags ${rb_clang_cuda_flags} "-I${link}${front_end}"
    -include "${front_end}/clangd.h")

  string(REGEX REPLACE "^-D" "" defines ${rb_thrust_on_host})
  rb_json_list(defines ${defines})
  rb_json_list(include_path "${cuda_headers}" "${PROJECT_SOURCE_DIR}" ${library_folders})
  rb_json_list(forced_include "${front_end}/intellisense.h")

  # A learner's header may hold anything that a .cu file does. The book's .h files and pipelines are
  # plain C++, and Clang 14 crashes if it reads lab 1's pipeline as CUDA.
  set(book_files "(common|labs|reference_cpu)/.*\\.(cu|cuh|h)|reference_cpu/.*\\.cpp")
  set(book_cuda_files "(common|labs/.*/(tasks|support))/.*\\.(cu|cuh)")
  set(work_files ".*\\.(cu|cuh|h|hpp|cpp)")
  set(work_cuda_files ".*\\.(cu|cuh|h|hpp)")

  set(settings "${PROJECT_BINARY_DIR}/editor")
  foreach(folder book work)
    set(files "${${folder}_files}")
    set(cuda_files "${${folder}_cuda_files}")
    configure_file(cmake/editor/clangd.yaml.in "${settings}/${folder}/.clangd" @ONLY)
    foreach(name c_cpp_properties.json extensions.json settings.json)
      configure_file(cmake/editor/${name}.in "${settings}/${folder}/.vscode/${name}" @ONLY)
    endforeach()
  endforeach()
  configure_file(cmake/editor/gitignore.in "${settings}/work/.gitignore" @ONLY)
endfunction()

rb_write_editor_settings()
