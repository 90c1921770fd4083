pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(weft_test_support STATIC ${support})
target_include_directories(weft_test_support PUBLIC .)
target_compile_definitions(weft_test_support PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}")
target_link_libraries(weft_test_support PUBLIC weft_base PkgConfig::cmocka PkgConfig::libcjson)
pkg_check_modules(shaping REQUIRED IMPORTED_TARGET harfbuzz fontconfig)
target_link_libraries(weft_test_support PRIVATE PkgConfig::shaping)

# A sanitizer's exit status must differ from weft's own.
# Where LeakSanitizer follows __tls_get_addr, it can take a wild address for a loaded library's block and crash.
# libuv closes descriptors unseen by ThreadSanitizer, which would take their reuse for a race but for io_sync=2.
set(sanitizer_settings ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0
    TSAN_OPTIONS=exitcode=99:io_sync=2:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/races.txt
    UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
    LSAN_OPTIONS=exitcode=99:print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)

function(weft_add_test name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE weft_test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${sanitizer_settings}")
endfunction()

# unit/PART_TOPIC.c tests that part of the host.
file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(source ${units})
  cmake_path(GET source STEM name)
  string(REGEX REPLACE "_.*" "" part ${name})
  weft_add_test(${name} ${source} weft_${part})
  add_dependencies(${name} nodes)
endforeach()
target_link_libraries(project_sync PRIVATE weft_abi weft_vvvv)
include(grown_headers.cmake)

# e2e/TOPIC.c runs the program.
file(GLOB scenarios CONFIGURE_DEPENDS e2e/*.c)
foreach(source ${scenarios})
  cmake_path(GET source STEM name)
  weft_add_test(e2e_${name} ${source})
  add_dependencies(e2e_${name} weft nodes)
endforeach()

# Between them, these use each of weft's threads: workers, background work, translation, decoding and export.
set(threaded editor_engine e2e_outputs e2e_play
             graph_kernels runtime_live_media runtime_loading runtime_soak e2e_export e2e_live_editing e2e_nodes_files
    e2e_nodes_osc e2e_sprites)
set_tests_properties(${threaded} PROPERTIES LABELS threads)
add_custom_target(threaded_tests DEPENDS ${threaded})

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(bench ${bench_sources})
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(bench PRIVATE weft_test_support weft_editor weft_glad PkgConfig::sdl2)
add_dependencies(bench weft nodes)

add_executable(bare_gl bench/peers/bare_gl.c)
set_target_properties(bare_gl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/peers)
target_link_libraries(bare_gl PRIVATE PkgConfig::egl)
foreach(peer chain.py quads.pd love/conf.lua love/main.lua)
  configure_file(bench/peers/${peer} peers/${peer} COPYONLY)
endforeach()
add_dependencies(bench bare_gl)

# `weft check` on each standard plugin.
get_property(plugins DIRECTORY ../nodes PROPERTY BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM plugins nodes nodes_common)
foreach(plugin ${plugins})
  add_test(NAME check_${plugin} COMMAND weft check $<TARGET_FILE:${plugin}>)
  set_tests_properties(check_${plugin} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "${sanitizer_settings};XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
endforeach()
