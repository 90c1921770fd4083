// `weft check LIBRARY`: runs every node of a plugin with the awkward inputs that a patch may give it.
#pragma once

#include "cli/session.h"

// Adds a problem for each crash, leak and missing help. A node that fails with a message passes the check.
void check_plugin(session *session, const char *path);
