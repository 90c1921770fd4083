#include "typeset/pango/cache.h"

enum { MAX_RECENT_BYTES = 32 << 20, BYTES_PER_ENTRY = 200, BYTES_PER_GLYPH = 48 };

// Begins with its request, which is its key.
typedef struct entry {
    layout_request request;
    layout *layout;
    char text[];
} entry;

static unsigned hash_request(const void *key) {
    const layout_request *request = key;
    unsigned hash = (unsigned)request->font->public.index + (unsigned)fminf(fabsf(request->width) * 64, 1e6F);
    for (size_t i = 0; i < request->length; i++)
        hash = hash * 33 + (unsigned char)request->text[i];
    return hash;
}

static gboolean are_equal(const void *first, const void *second) {
    const layout_request *a = first, *b = second;
    return a->font == b->font && a->fit == b->fit && a->width == b->width && a->length == b->length &&
           memcmp(a->text, b->text, a->length) == 0;
}

static void free_entry(void *pointer) {
    entry *entry = pointer;
    layout_free(entry->layout);
    g_free(entry);
}

static GHashTable *new_table(void) {
    return g_hash_table_new_full(hash_request, are_equal, free_entry, NULL);
}

void cache_open(layout_cache *cache, glyph_store *glyphs) {
    *cache = (layout_cache){glyphs, new_table(), new_table()};
}

void cache_close(layout_cache *cache) {
    g_hash_table_unref(cache->recent);
    g_hash_table_unref(cache->older);
}

static entry *new_entry(const layout_request *request, glyph_store *glyphs) {
    entry *entry = g_malloc(sizeof *entry + request->length);
    entry->request = *request;
    entry->request.text = memcpy(entry->text, request->text, request->length);
    entry->layout = layout_new(request, glyphs);
    return entry;
}

static void add_recent(layout_cache *cache, entry *entry) {
    if (cache->recent_size > MAX_RECENT_BYTES) {
        g_hash_table_unref(cache->older);
        *cache = (layout_cache){cache->glyphs, new_table(), cache->recent};
    }
    const weft_text_layout *layout = &entry->layout->public;
    cache->recent_size += BYTES_PER_ENTRY + entry->request.length + layout->glyph_count * BYTES_PER_GLYPH +
                          layout->line_count * sizeof *layout->lines;
    g_hash_table_add(cache->recent, entry);
}

layout *cache_get(layout_cache *cache, const layout_request *request) {
    entry *entry = g_hash_table_lookup(cache->recent, request);
    if (!entry) {
        if (!g_hash_table_steal_extended(cache->older, request, (void **)&entry, NULL))
            entry = new_entry(request, cache->glyphs);
        add_recent(cache, entry);
    }
    return entry->layout;
}
