// From a vvvv patch to a document. vvvv/mapping.tsv says what is called otherwise in weft, and the catalog
// which pins there are. What neither knows keeps vvvv's name, and is for the runtime to tell of.
#pragma once

#include "loader/catalog.h"
#include "patch/patch.h"

// As patch_read.
patch *import_v4p(catalog *catalog, const char *path, problem **problems);
// Reads a patch file of either format, by its ending.
patch *import_or_read(catalog *catalog, const char *path, problem **problems);
