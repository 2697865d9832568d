# Only bench/embree.sh needs this.
find_package(embree 3 QUIET CONFIG)
if(embree_FOUND)
  add_executable(embree_rays EXCLUDE_FROM_ALL embree_rays.cpp)
  target_link_libraries(embree_rays PRIVATE rb_common embree)
endif()
