# Writes bin/compile_task, the command that turns one task file into a loadable module. Learners'
# files are no part of this build: they may be anywhere, and one that fails must not stop the rest.

function(rb_shell_words result)
  list(TRANSFORM ARGN REPLACE "'" "'\\\\''")
  list(TRANSFORM ARGN REPLACE "^.+$" "'\\0'")
  list(JOIN ARGN " " words)
  set(${result} "${words}" PARENT_SCOPE)
endfunction()

# -I flags for rb_device's folders, less those that match `unwanted`.
function(rb_include_flags result unwanted)
  set(folders "$<TARGET_PROPERTY:rb_device,INTERFACE_INCLUDE_DIRECTORIES>")
  set(folders "$<REMOVE_DUPLICATES:$<FILTER:${folders},EXCLUDE,${unwanted}>>")
  set(${result} "'-I$<JOIN:${folders},' '-I>'" PARENT_SCOPE)
endfunction()

# /usr/include must keep its place at the end of the search path. nvcc has a runtime of its own.
rb_include_flags(includes "^(/usr/include/?)?$")
rb_include_flags(nvcc_includes "^(/usr/include/?|.*/device/emulated)?$")
rb_shell_words(compiler ${rb_task_compiler})
rb_shell_words(nvcc_words ${rb_nvcc_flags})
set(task_headers "${PROJECT_BINARY_DIR}/task_headers")
rb_shell_words(task_headers_words "${task_headers}")
configure_file(cmake/compile_task.${RENDERBOOK_DEVICE}.sh.in compile_task.sh.in @ONLY)
file(GENERATE OUTPUT "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/compile_task"
  INPUT "${PROJECT_BINARY_DIR}/compile_task.sh.in"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

if(RENDERBOOK_DEVICE STREQUAL "emulated")
  foreach(purpose run grade debug)
    file(CONFIGURE OUTPUT "${task_headers}/${purpose}.h" CONTENT [[
#include "common/device/check.h"
#include "common/device/span.h"
#include "common/math/vector.h"
]])
  endforeach()
  foreach(purpose run grade)
    add_custom_command(OUTPUT "${task_headers}/${purpose}.h.gch"
      COMMAND "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/compile_task" ${purpose}
      DEPENDS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/compile_task"
      DEPFILE "${task_headers}/${purpose}.h.d"
      VERBATIM)
  endforeach()
  add_custom_target(task_tools DEPENDS "${task_headers}/run.h.gch" "${task_headers}/grade.h.gch")
  add_dependencies(task_tools rewrite_launches)
endif()
