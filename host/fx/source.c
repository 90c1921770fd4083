#include "fx/source.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>

enum { MAX_SOURCE_SIZE = 16 << 20 };

fx_source fx_source_read(const char *wanted) {
    fx_source source = {.path = path_locate(".", wanted)};
    source.error = file_read_text(source.path, MAX_SOURCE_SIZE, &source.text, &source.size);
    source.content = source.text ? fingerprint_of(source.text, source.size)
                                 : fingerprint_of(&source.error, sizeof source.error);
    return source;
}

void fx_source_free(fx_source *source) {
    free(source->path);
    free(source->text);
}
