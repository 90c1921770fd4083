# Each part is a library of the C files in its folder, and names what it uses.
function(weft_add_part name)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/host/${name}/*.c)
  add_library(weft_${name} STATIC ${sources})
  target_link_libraries(weft_${name} PUBLIC ${ARGN})
endfunction()

weft_add_part(base weft_headers PkgConfig::libuv PkgConfig::stb Threads::Threads m)
target_include_directories(weft_base PUBLIC .)
target_compile_definitions(weft_base PUBLIC _GNU_SOURCE)
# stb_ds hashes by shifting bytes into the sign bit.
set_source_files_properties(base/array.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)

add_subdirectory(fx)
weft_add_part(patch weft_base PkgConfig::libcjson PkgConfig::expat)
weft_add_part(graph weft_base)
add_subdirectory(typeset)

include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
pkg_check_modules(images REQUIRED IMPORTED_TARGET libpng libexif lcms2)
weft_add_part(gfx weft_base)
target_link_libraries(weft_gfx PRIVATE weft_glad PkgConfig::egl PkgConfig::images)

# libvips takes long to load and runs many decoders, so it has a program of its own.
pkg_check_modules(decoders REQUIRED IMPORTED_TARGET vips libmagic lcms2)
file(GLOB decoder_sources CONFIGURE_DEPENDS gfx/decoder/*.c)
add_executable(weft-image ${decoder_sources} gfx/decoding.c gfx/profile.c)
set_target_properties(weft-image PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${WEFT_LIBRARY_DIR})
target_link_libraries(weft-image PRIVATE weft_base PkgConfig::decoders)
if(NOT WEFT_FUZZ)
  add_dependencies(weft_gfx weft-image)
endif()

pkg_check_modules(glfw3 REQUIRED IMPORTED_TARGET glfw3)
weft_add_part(loader weft_base)
weft_add_part(runtime weft_patch weft_graph weft_loader weft_fx weft_gfx weft_typeset PkgConfig::glfw3)

add_subdirectory(ui)
weft_add_part(editor weft_ui weft_runtime)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(weft ${cli_sources})
target_link_libraries(weft PRIVATE weft_editor)
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
