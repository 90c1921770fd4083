// Loading shared libraries, and looking up addresses in them.
#pragma once

#include <uv.h>

// As uv_dlopen, but binds all symbols at once. A missing one is then an error here, and does not end the
// program when it is first called. Gives NULL or the error.
const char *library_load(const char *file, uv_lib_t *library);
// The base address of the library that contains `address`.
const void *library_base(const void *address);
// The name of the function at an address, static ones too, for the caller to free; NULL if its library is
// stripped.
char *symbol_at(const void *code);
