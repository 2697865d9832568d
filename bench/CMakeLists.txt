# The Embree baseline for primary_rays.sh. Nothing else needs Embree.
find_library(EMBREE_LIBRARY embree3)
if(EMBREE_LIBRARY)
  add_executable(embree_rays EXCLUDE_FROM_ALL embree_rays.cpp)
  target_link_libraries(embree_rays PRIVATE rb_common "${EMBREE_LIBRARY}")
endif()
