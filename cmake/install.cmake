# The program finds its parts from its own place, so an installation works from any prefix.
install(TARGETS weft DESTINATION bin)
install(DIRECTORY ${WEFT_LIBRARY_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY shaders patches vvvv DESTINATION share/weft)
install(DIRECTORY docs DESTINATION share/doc/weft PATTERN weft.1 EXCLUDE)
install(FILES README.md DESTINATION share/doc/weft)
install(FILES docs/weft.1 DESTINATION share/man/man1)
install(FILES cmake/weft.desktop DESTINATION share/applications)
install(FILES cmake/weft.svg DESTINATION share/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The weft project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Visual patching host for real-time graphics")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Wires nodes into live graphics in the manner of vvvv, on OpenGL 4.5.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is opened while the program runs, and so is not seen by dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl-mesa0 | libegl-vendor, fonts-inter, fonts-dejavu-core, \
fonts-liberation2, fonts-noto-color-emoji")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libassimp5, xdg-utils, fonts-lohit-deva, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, gcc, libgl-dev")
include(CPack)
