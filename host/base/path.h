// Names of files. A `char *` result is the caller's to free. Any thread.
#pragma once

#include <stdbool.h>

// The part after the last slash.
const char *path_name(const char *path);
// The same without its extension.
char *path_stem(const char *path);
// The part before the last slash; "." if there is none.
char *path_folder(const char *path);
// `name` if it is absolute, else `name` within the folder.
char *path_join(const char *folder, const char *name);
// Absolute, with symbolic links followed as far as the path exists.
char *path_real(const char *path);
// Whether `path` is the folder or lies below it. Both are real paths.
bool path_is_within(const char *path, const char *folder);
// The path relative to the folder, with ".." where needed.
char *path_relative(const char *path, const char *folder);

// Where the file is that a document in `folder` calls `name`. Names written on Windows are found too: with
// backslashes, in any letter case, and from "%VVVV%", the folder of vvvv. If there is no such file, gives where
// it was expected.
char *path_locate(const char *folder, const char *name);

// Within the installation, such as "share/weft/shaders".
char *path_installed(const char *name);

typedef enum user_folder { USER_CACHE, USER_CONFIG, USER_DATA, USER_STATE } user_folder;
// Within weft's part of one of the user's XDG folders, which may not exist yet.
char *path_in_user_folder(user_folder folder, const char *name);
