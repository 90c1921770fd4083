# Fails if a file of a part of the host includes a header of a part that it does not name.
# cmake -DFOLDER=host/PART "-DALLOWED=PART;..." -P check_includes.cmake
cmake_minimum_required(VERSION 3.25)
file(GLOB_RECURSE files ${FOLDER}/*.c ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(file ${files})
  file(STRINGS ${file} lines REGEX "^#include \"[a-z]+/")
  foreach(line ${lines})
    string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" part "${line}")
    if(NOT part IN_LIST ALLOWED)
      message(SEND_ERROR "${file}: ${line}: this part does not use ${part}/; see host/CMakeLists.txt")
    endif()
  endforeach()
endforeach()
