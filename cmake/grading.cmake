# What only grading needs. The labs build and run without it.

find_path(Seccomp_INCLUDE_DIR seccomp.h PATH_SUFFIXES libseccomp)
find_library(Seccomp_LIBRARY seccomp)
find_path(Dw_INCLUDE_DIR elfutils/libdw.h)
find_library(Dw_LIBRARY dw)
find_library(Elf_LIBRARY elf)

set(rb_can_grade NO)
if(TARGET rb_emulator AND Seccomp_INCLUDE_DIR AND Seccomp_LIBRARY AND Dw_INCLUDE_DIR AND Dw_LIBRARY
   AND Elf_LIBRARY)
  set(rb_can_grade YES)
  add_custom_target(graders)
else()
  set(lack "Grading and the tests need libseccomp, libdw, Boost.Context and Thrust; see docs/setup.md")
  message(STATUS "${lack}")
  add_custom_target(graders COMMAND ${CMAKE_COMMAND} -E echo "error: ${lack}"
    COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
endif()
