include(GNUInstallDirs)

# A LibTorch outside the system's folders is found where it was at build time.
set_target_properties(pilotage PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS pilotage)
install(FILES app/packaging/pilotage.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/icons/pilotage.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pilotage)
install(DIRECTORY docs scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pilotage PATTERN __pycache__ EXCLUDE)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:pilotage>\" completion
                              OUTPUT_FILE \"${PROJECT_BINARY_DIR}/pilotage.bash\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/pilotage.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME pilotage)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Pilotage project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Studio for reinforcement learning on unmanned vehicles")
set(CPACK_PACKAGE_DESCRIPTION "Draw a scenario, design a curriculum, watch a policy train, and compare and export it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so the scan of the program's libraries misses them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-inter, libopenblas0-openmp")
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.5)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-svg-plugins")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, bash-completion")
include(CPack)
