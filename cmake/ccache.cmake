# Compiles through ccache where it is installed. -DRENDERBOOK_CCACHE=OFF turns that off. The kit's scripts
# call the compiler directly, because a confined compiler must not read or write a cache.

find_program(RENDERBOOK_CCACHE ccache DOC "The compiler cache, or OFF")
if(NOT EXISTS "${RENDERBOOK_CCACHE}" OR CMAKE_CXX_COMPILER_LAUNCHER)
  return()
endif()

# Without these two kinds of "sloppiness", ccache ignores any file that uses a precompiled header.
# In depend mode, it does not run the preprocessor a second time for a file that it has not seen.
set(CMAKE_CXX_COMPILER_LAUNCHER
  env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=true "${RENDERBOOK_CCACHE}")
set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})

# Clang would refuse a cached precompiled header once the time of one of its files has changed.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
