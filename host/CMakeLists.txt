# weft_add_part(NAME [USES part...] [LIBRARIES library...])
# A part is a library of the C files in its folder. It may include only the parts that it names, and those have to
# be added before it, so the order here is that of docs/architecture.md from the bottom up.
function(weft_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "USES;LIBRARIES")
  set(folder ${PROJECT_SOURCE_DIR}/host/${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp ${folder}/*.h)
  set(check ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(OUTPUT ${name}.checked DEPENDS ${files} ${check} VERBATIM COMMENT "Checking the includes of ${name}/"
                     COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DALLOWED=${name};${_USES}" -P ${check}
                     COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked)
  add_library(weft_${name} STATIC ${sources} ${name}.checked)
  foreach(part ${_USES})
    if(NOT TARGET weft_${part})
      message(FATAL_ERROR "${name}/ cannot use ${part}/, which is not below it")
    endif()
    target_link_libraries(weft_${name} PUBLIC weft_${part})
  endforeach()
  target_link_libraries(weft_${name} PUBLIC ${_LIBRARIES})
endfunction()

weft_add_part(base LIBRARIES weft_headers PkgConfig::libuv PkgConfig::stb Threads::Threads m)
target_include_directories(weft_base PUBLIC .)
target_compile_definitions(weft_base PUBLIC _GNU_SOURCE)
# stb_ds hashes by shifting bytes into the sign bit.
set_source_files_properties(base/array.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)

add_subdirectory(typeset)

include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
pkg_check_modules(images REQUIRED IMPORTED_TARGET libpng libexif lcms2)
weft_add_part(gfx USES base)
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

add_subdirectory(fx)
weft_add_part(loader USES base)
weft_add_part(graph USES base)
weft_add_part(patch USES base LIBRARIES PkgConfig::libcjson)
weft_add_part(project USES patch graph loader base)
weft_add_part(vvvv USES project patch graph loader base LIBRARIES PkgConfig::expat)
weft_add_part(abi USES project patch graph loader fx gfx typeset base)

pkg_check_modules(glfw3 REQUIRED IMPORTED_TARGET glfw3)
pkg_check_modules(glx REQUIRED IMPORTED_TARGET glx x11)
weft_add_part(display USES gfx base LIBRARIES PkgConfig::glfw3 PkgConfig::glx)
weft_add_part(runtime USES display abi vvvv project loader gfx base)
weft_add_part(engine USES runtime display abi patch graph loader gfx base)
weft_add_part(ui USES gfx typeset base LIBRARIES PkgConfig::glfw3)
weft_add_part(editor USES ui engine display vvvv project patch loader gfx base)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(weft ${cli_sources})
target_link_libraries(weft PRIVATE weft_editor)
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
