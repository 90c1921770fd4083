# Each folder is a plugin. Like anyone's, it sees only the public headers and links nothing of the host.
pkg_check_modules(cglm REQUIRED cglm)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.c)
add_library(nodes_common STATIC ${common_sources})
set_target_properties(nodes_common PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(nodes_common PUBLIC .)
target_include_directories(nodes_common SYSTEM PUBLIC ${cglm_INCLUDE_DIRS})
target_link_libraries(nodes_common PUBLIC weft_headers m)

# The first release had the Complex nodes in a library of their own, which would now clash with legacy.so.
file(REMOVE ${WEFT_LIBRARY_DIR}/complex.so)
install(CODE [[file(REMOVE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/weft/complex.so")]])

add_custom_target(nodes)
file(GLOB folders LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
list(REMOVE_ITEM folders common CMakeLists.txt)
foreach(name ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  if(NOT sources)
    continue()
  endif()
  add_library(nodes_${name} MODULE ${sources})
  set_target_properties(nodes_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                 LIBRARY_OUTPUT_DIRECTORY ${WEFT_LIBRARY_DIR})
  target_link_libraries(nodes_${name} PRIVATE nodes_common)
  target_link_options(nodes_${name} PRIVATE LINKER:--no-undefined)
  add_dependencies(nodes nodes_${name})
endforeach()

pkg_check_modules(liblo REQUIRED IMPORTED_TARGET liblo)
target_link_libraries(nodes_osc PRIVATE PkgConfig::liblo)
target_link_libraries(nodes_files PRIVATE PkgConfig::libuv)

# Assimp is opened at run time, by the name of the version whose headers these are.
pkg_check_modules(assimp REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${assimp_VERSION})
target_compile_definitions(nodes_models PRIVATE ASSIMP_LIBRARY="libassimp.so.${assimp_major}")
target_include_directories(nodes_models SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
target_link_libraries(nodes_models PRIVATE PkgConfig::libuv)
