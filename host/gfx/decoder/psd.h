// Photoshop files that libvips would misread with no error.
#pragma once

#include "base/helper.h"

// NULL, or the cause for refusing the file.
const char *psd_check(helper_message file);
