# The test runtime_grown_structs stands for a later weft. It gets the public headers with one more field in each
# struct that may grow, and its own build of the parts that hold such structs; the linker then leaves theirs out.
set(grown_headers ${CMAKE_CURRENT_BINARY_DIR}/grown)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/include/weft/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX REPLACE "(}[a-z_ ]*;\nWEFT_GROWS\\([a-z_]+), [a-z_]+" "    uint8_t grown[64];\n\\1, grown" text "${text}")
  cmake_path(GET header FILENAME name)
  file(CONFIGURE OUTPUT ${grown_headers}/weft/${name} CONTENT "@text@" @ONLY)
endforeach()

# Compiled apart from the test, so that lint sees each of these files once.
add_library(grown_parts OBJECT)
foreach(part gfx fx abi runtime)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/host/${part}/*.c)
  target_sources(grown_parts PRIVATE ${sources})
  target_include_directories(grown_parts PRIVATE $<TARGET_PROPERTY:weft_${part},INCLUDE_DIRECTORIES>)
endforeach()
set_target_properties(grown_parts PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(grown_parts PRIVATE -O0 -g0)
target_include_directories(grown_parts BEFORE PUBLIC ${grown_headers})
target_link_libraries(grown_parts PRIVATE weft_runtime)

target_link_libraries(runtime_grown_structs PRIVATE grown_parts)
target_include_directories(runtime_grown_structs BEFORE PRIVATE ${grown_headers})
target_compile_definitions(runtime_grown_structs PRIVATE GROWN_HEADERS="${grown_headers}")
add_dependencies(runtime_grown_structs weft)
