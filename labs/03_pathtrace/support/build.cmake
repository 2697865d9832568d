# A quarter of the tuned kernel's instructions would go into rounding quotients and roots exactly. The
# difference is far smaller than the noise of a path-traced picture.
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/path_tracer.cu"
  "${CMAKE_CURRENT_LIST_DIR}/detailed_path_tracer.cu" PROPERTIES COMPILE_OPTIONS --use_fast_math)
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/path_tracer.cu" PROPERTIES
  COMPILE_DEFINITIONS RENDERBOOK_PLAIN_SCENES)
