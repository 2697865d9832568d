# `cmake --install` and `cpack`: the labs' executables, which run the solved tasks without a checkout.
# common/tasks/folders.cpp finds the rest from where the executable is.

foreach(folder IN LISTS rb_lab_folders)
  set_target_properties(lab${folder} PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
  install(TARGETS lab${folder} DESTINATION bin)
  install(DIRECTORY labs/${folder}/tasks DESTINATION share/renderbook/labs/${folder}
    FILES_MATCHING PATTERN *.cu)  # which declare the tasks, for --skip
endforeach()
foreach(library rb_emulator rb_window)
  if(TARGET ${library})
    set_target_properties(${library} PROPERTIES INSTALL_RPATH $ORIGIN)
    install(TARGETS ${library} DESTINATION lib)
  endif()
endforeach()
install(FILES LICENSE DESTINATION share/renderbook)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME renderbook)
set(CPACK_PACKAGE_FILE_NAME renderbook-${PROJECT_VERSION}-${RENDERBOOK_DEVICE})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Labs on GPU rendering")
set(CPACK_PACKAGE_CONTACT Renderbook)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
