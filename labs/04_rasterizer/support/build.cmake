target_link_libraries(${lab} PUBLIC rb_raster)
