// Converts a vvvv patch to a document. vvvv/mapping.tsv lists what has another name in weft, and the catalog
// knows the pins. Whatever neither knows keeps vvvv's name, and the runtime reports it.
#pragma once

#include "loader/catalog.h"
#include "patch/patch.h"

// As patch_read.
patch *import_v4p(catalog *catalog, const char *path, problem **problems);
// Reads a patch file of either format, by its ending.
patch *import_or_read(catalog *catalog, const char *path, problem **problems);
