# The provided stages use the raster engine's kernels.
target_link_libraries(${lab} PUBLIC rb_raster)
