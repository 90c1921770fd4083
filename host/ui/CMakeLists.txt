weft_add_part(ui weft_gfx weft_typeset PkgConfig::glfw3)
