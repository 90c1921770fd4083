weft_add_part(fx USES gfx base LIBRARIES PkgConfig::libcjson)

# GLSL that the linker builds on, as lists of bytes to #include.
file(GLOB glsl_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${glsl_files})
foreach(name ${glsl_files})
  file(READ ${name} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}0\n")
endforeach()
target_include_directories(weft_fx PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The translator is a program of its own, so that the host survives a crash in the compilers it links.
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
find_package(spirv_cross_c_shared REQUIRED GLOBAL)
file(GLOB sources CONFIGURE_DEPENDS translate/*.c translate/*.cpp)
add_executable(weft-fx ${sources} formula.c isf_header.c isf_size.c source.c)
set_target_properties(weft-fx PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${WEFT_LIBRARY_DIR})
target_link_libraries(weft-fx PRIVATE weft_base PkgConfig::libcjson glslang::glslang glslang::SPIRV
                                      glslang::glslang-default-resource-limits spirv-cross-c-shared)
# glslang is built without type information, which UBSan would ask for.
set_source_files_properties(translate/spirv.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
if(NOT WEFT_FUZZ) # the fuzz targets run that of the plain build
  add_dependencies(weft_fx weft-fx)
endif()
