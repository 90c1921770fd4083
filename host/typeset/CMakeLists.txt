weft_add_part(typeset USES base)

# Pango and the libraries under it are linked into a module, which is loaded when there is text to set.
pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangoft2 harfbuzz freetype2 fontconfig)
file(GLOB sources CONFIGURE_DEPENDS pango/*.c)
add_library(weft-text MODULE ${sources})
# With the usual ending it would be taken for a plugin.
set_target_properties(weft-text PROPERTIES PREFIX "" SUFFIX .module LIBRARY_OUTPUT_DIRECTORY ${WEFT_LIBRARY_DIR})
target_include_directories(weft-text PRIVATE ..)
target_link_libraries(weft-text PRIVATE weft_headers PkgConfig::pango PkgConfig::stb m)
if(NOT WEFT_FUZZ)
  add_dependencies(weft_typeset weft-text)
endif()
