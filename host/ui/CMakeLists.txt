pkg_check_modules(fonts REQUIRED IMPORTED_TARGET GLOBAL freetype2 fontconfig)
weft_add_part(ui weft_gfx PkgConfig::glfw3 PkgConfig::fonts)
