# NAME.c is a target for libFuzzer. Without WEFT_FUZZ nothing here is built, but lint learns how it would be.
add_custom_target(fuzzers)

if(WEFT_FUZZ)
  # The targets find the plugins, weft-fx and the mapping table of the plain build as their installation.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz/bin)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
  foreach(folder lib share)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/${folder} ${PROJECT_BINARY_DIR}/fuzz/${folder} SYMBOLIC)
  endforeach()
  # How keys collide in stb_ds is no progress.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/host/base/array.c TARGET_DIRECTORY weft_base
               APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()

# weft_add_fuzzer(NAME RUNS n WORDS dictionary [SEEDS pattern...] [SOURCES file...] [LIBRARIES library...])
# RUNS is the length of its short run. The files in seeds/NAME are seeds too. Paths are from the checkout.
function(weft_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "RUNS;WORDS" "SEEDS;SOURCES;LIBRARIES")
  set(folder ${PROJECT_BINARY_DIR}/fuzz/${name})
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE weft_base ${_LIBRARIES})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/nodes)
  target_compile_definitions(fuzz_${name} PRIVATE SCRATCH="${folder}/scratch")
  if(NOT WEFT_FUZZ)
    return()
  endif()
  list(APPEND _SEEDS tests/fuzz/seeds/${name}/*)
  list(TRANSFORM _SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
  list(TRANSFORM _SOURCES PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^[^/]")
  target_sources(fuzz_${name} PRIVATE ${_SOURCES})
  # Where addresses are very random, clang 14's ASan collides with a program that may lie anywhere.
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer -no-pie)
  add_dependencies(fuzzers fuzz_${name})

  file(GLOB_RECURSE seeds CONFIGURE_DEPENDS ${_SEEDS})
  list(JOIN seeds , seeds)
  file(WRITE ${folder}/seeds ${seeds})
  file(MAKE_DIRECTORY ${folder}/corpus ${folder}/scratch)
  set(options -seed_inputs=@${folder}/seeds -dict=${CMAKE_CURRENT_SOURCE_DIR}/words/${_WORDS}.dict
              -artifact_prefix=${folder}/ -max_len=8192 -malloc_limit_mb=512)
  list(JOIN options "\n" lines)
  file(WRITE ${folder}/options "${lines}\n")
  # The same inputs every time: what the code compares, addresses too, does not steer the mutations.
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${options} -seed=1 -runs=${_RUNS} -use_cmp=0 -timeout=0)
  set_tests_properties(fuzz_${name} PROPERTIES TIMEOUT 600)
endfunction()

weft_add_fuzzer(patch RUNS 10000 WORDS patch SEEDS patches/*.json shaders/*.json LIBRARIES weft_patch)
weft_add_fuzzer(journal RUNS 3000 WORDS patch LIBRARIES weft_patch)
weft_add_fuzzer(v4p RUNS 3000 WORDS v4p LIBRARIES weft_vvvv weft_abi)
weft_add_fuzzer(isf RUNS 10000 WORDS isf SEEDS patches/*.fs shaders/*.fs tests/effects/*.fs LIBRARIES weft_fx)
weft_add_fuzzer(dds RUNS 20000 WORDS dds LIBRARIES weft_gfx)
weft_add_fuzzer(expression RUNS 20000 WORDS expression SOURCES nodes/expression/parse.c nodes/expression/run.c)

file(GLOB translator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/host/fx/translate/*.c)
list(FILTER translator EXCLUDE REGEX "/(main|glsl|isf[a-z_]*)\\.c$")
set_source_files_properties(${translator} PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/statics.h")
weft_add_fuzzer(effect RUNS 500 WORDS effect SEEDS patches/*.fx shaders/*.fx SOURCES ${translator} host/fx/formula.c
                LIBRARIES PkgConfig::libcjson spirv-cross-c-shared)
target_compile_definitions(fuzz_effect PRIVATE HEADERS="${PROJECT_SOURCE_DIR}/shaders/.parts")
