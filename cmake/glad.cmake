# The OpenGL loader, generated from the specification that comes with glad.
find_program(GLAD glad REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD} --reproducible --quiet --api gl:core=4.5
          --extensions GL_EXT_texture_filter_anisotropic
          --out-path ${glad_dir} c)
add_library(weft_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(weft_glad SYSTEM PUBLIC ${glad_dir}/include)
