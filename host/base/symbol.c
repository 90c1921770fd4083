#include "base/symbol.h"

#include "base/file.h"
#include "base/text.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

const char *library_load(const char *file, uv_lib_t *library) {
    *library = (uv_lib_t){dlopen(file, RTLD_NOW)};
    return library->handle ? NULL : dlerror();
}

const void *library_base(const void *address) {
    Dl_info library = {0};
    dladdr(address, &library);
    return library.dli_fbase;
}

// dladdr knows only exported names, so this reads the file's full table.
static char *search_table(const char *file, size_t size, size_t offset) {
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header || header->e_shoff > size ||
        header->e_shnum * sizeof(ElfW(Shdr)) > size - header->e_shoff)
        return NULL;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB || table->sh_link >= header->e_shnum || table->sh_offset > size ||
            table->sh_size > size - table->sh_offset)
            continue;
        const ElfW(Sym) *symbols = (const void *)(file + table->sh_offset);
        for (const ElfW(Sym) *symbol = symbols; symbol < symbols + table->sh_size / sizeof *symbol; symbol++) {
            size_t name = sections[table->sh_link].sh_offset + symbol->st_name;
            // The compiler adds endings such as ".cold" and ".avx2".
            if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && offset - symbol->st_value < symbol->st_size &&
                name < size)
                return text_format("%.*s", (int)strcspn(file + name, "."), file + name);
        }
    }
    return NULL;
}

char *symbol_at(const void *code) {
    Dl_info library;
    char *file = NULL, *name = NULL;
    size_t size;
    if (dladdr(code, &library) && file_read(library.dli_fname, SIZE_MAX, &file, &size) == 0)
        name = search_table(file, size, (const char *)code - (const char *)library.dli_fbase);
    free(file);
    return name;
}
