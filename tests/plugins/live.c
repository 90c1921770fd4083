// Nodes that use weft/live.h.
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <weft/live.h>

static const weft_live *live;

static double value_at(weft_node *node, size_t pin, size_t slice) {
    return WEFT_AT(double, weft->input(node, pin), slice);
}

static void set_value(weft_node *node, size_t pin, double value) {
    *(double *)weft->output(node, pin, 1) = value;
}

// ---- Ticker: its thread counts up to a limit, and is not stopped when the node goes ------------------------

enum { MAX_TICKERS = 64 };

typedef struct ticker {
    pthread_t thread;
    weft_waker *waker;
    double count, limit;
} ticker;

static ticker tickers[MAX_TICKERS];
static size_t ticker_count;
static bool is_unloading;
static pthread_mutex_t tickers_lock = PTHREAD_MUTEX_INITIALIZER;

static void *tick(void *argument) {
    ticker *self = argument;
    for (bool goes_on = true; goes_on; usleep(200)) {
        pthread_mutex_lock(&tickers_lock);
        goes_on = ++self->count < self->limit && !is_unloading;
        pthread_mutex_unlock(&tickers_lock);
        live->wake(self->waker);
    }
    weft->release(self->waker);
    return NULL;
}

static void update_ticker(weft_node *node) {
    ticker **self = node->state;
    if (!*self) {
        *self = &tickers[ticker_count++];
        **self = (ticker){.waker = live->waker(node), .limit = value_at(node, 0, 0)};
        pthread_create(&(*self)->thread, NULL, tick, *self);
    }
    pthread_mutex_lock(&tickers_lock);
    double count = (*self)->count;
    pthread_mutex_unlock(&tickers_lock);
    set_value(node, 0, count);
    set_value(node, 1, live->is_live(node));
}

static void unload(void) {
    pthread_mutex_lock(&tickers_lock);
    is_unloading = true;
    pthread_mutex_unlock(&tickers_lock);
    for (size_t i = 0; i < ticker_count; i++)
        pthread_join(tickers[i].thread, NULL);
}

static const weft_node_type ticker_type = {
    .name = "Ticker (Test)",
    .inputs = WEFT_PINS({.name = "Limit"}),
    .outputs = WEFT_PINS({.name = "Count"}, {.name = "Live"}),
    .update = update_ticker,
    .state_size = sizeof(ticker *),
};

// ---- Sleeper: its state is a text that lists its callbacks -------------------------------------------------

enum { LOG_SIZE = 256 };

static void add_to_log(weft_node *node, const char *word) {
    char *log = node->state;
    snprintf(log + strlen(log), LOG_SIZE - strlen(log), "%s ", word);
}

static void update_sleeper(weft_node *node) {
    add_to_log(node, "run");
    set_value(node, 0, 1);
}

static void note_sleep(weft_node *node, bool is_asleep) {
    add_to_log(node, is_asleep ? "asleep" : "awake");
}

static const weft_sleep sleeping = {sizeof sleeping, note_sleep};

static const weft_node_type sleeper_type = {
    .name = "Sleeper (Test)",
    .outputs = WEFT_PINS({.name = "Output"}),
    .update = update_sleeper,
    .state_size = LOG_SIZE,
    .extensions = WEFT_EXTENSIONS({"example.unknown", NULL}, {WEFT_SLEEP, &sleeping}),
};

// ---- Planes: uploads the bytes on its input, which it deals out to a plane for each slice of Size -----------

enum { FORMAT, WIDTH, HEIGHT, STRIDE, SIZE, BYTES };
enum { MAX_PLANES = 4, MAX_BYTES = 1 << 14 };

typedef struct planes {
    weft_uploader *uploader;
    weft_waker *waker;
    pthread_t thread;
    bool is_uploading;
    weft_plane planes[MAX_PLANES];
    size_t count;
    uint8_t bytes[MAX_BYTES];
    const weft_texture *textures[MAX_PLANES];
    const char *error;
} planes;

// The first upload stands for a frame that a player drops on its own thread.
static void *upload_planes(void *argument) {
    planes *self = argument;
    weft->release(live->upload(self->uploader, self->planes, self->count, self->textures));
    for (size_t i = 0; i < self->count; i++)
        weft->release(self->textures[i]);
    self->error = live->upload(self->uploader, self->planes, self->count, self->textures);
    live->wake(self->waker);
    return NULL;
}

static void read_planes(weft_node *node, planes *self) {
    for (size_t i = 0; i < weft->slices(node, BYTES); i++)
        self->bytes[i] = (uint8_t)value_at(node, BYTES, i);
    self->count = weft->slices(node, SIZE);
    const uint8_t *next = self->bytes;
    for (size_t i = 0; i < self->count; next += self->planes[i++].size)
        self->planes[i] = (weft_plane){.width = (int)value_at(node, WIDTH, i),
                                       .height = (int)value_at(node, HEIGHT, i),
                                       .format = (weft_plane_format)value_at(node, FORMAT, i),
                                       .pixels = next,
                                       .size = (size_t)value_at(node, SIZE, i),
                                       .stride = (size_t)value_at(node, STRIDE, i)};
}

static void show_planes(weft_node *node, planes *self) {
    size_t count = self->error ? 0 : self->count;
    const weft_texture **textures = weft->output(node, 0, count);
    for (size_t i = 0; i < count; i++)
        textures[i] = self->textures[i];
    if (self->error)
        weft->fail(node, WEFT_BAD_VALUE, "%s", self->error);
    weft->release(self->error);
}

// In a live run it runs twice for each change of its inputs: to start its thread, and when that wakes it.
static void update_planes(weft_node *node) {
    planes *self = node->state;
    if (!self->uploader) {
        self->uploader = live->uploader(node);
        self->waker = live->waker(node);
    }
    if (!live->is_live(node)) {
        read_planes(node, self);
        self->error = live->upload(self->uploader, self->planes, self->count, self->textures);
        show_planes(node, self);
    } else if (self->is_uploading) {
        pthread_join(self->thread, NULL);
        self->is_uploading = false;
        show_planes(node, self);
    } else {
        read_planes(node, self);
        self->is_uploading = pthread_create(&self->thread, NULL, upload_planes, self) == 0;
    }
    set_value(node, 1, self->is_uploading);
}

static void destroy_planes(weft_node *node) {
    planes *self = node->state;
    if (self->is_uploading) {
        pthread_join(self->thread, NULL);
        for (size_t i = 0; i < self->count; i++)
            weft->release(self->textures[i]);
        weft->release(self->error);
    }
    weft->release(self->uploader);
    weft->release(self->waker);
}

static const weft_node_type planes_type = {
    .name = "Planes (Test)",
    .inputs = WEFT_PINS({.name = "Format"}, {.name = "Width"}, {.name = "Height"}, {.name = "Stride"},
                        {.name = "Size"}, {.name = "Bytes"}),
    .outputs = WEFT_PINS({.name = "Texture Out", .type = WEFT_TEXTURE}, {.name = "Busy"}),
    .update = update_planes,
    .destroy = destroy_planes,
    .state_size = sizeof(planes),
};

// ---- Keeper: keeps what is on Source as the value of the input that Pin names ------------------------------

static void update_keeper(weft_node *node) {
    weft_spread source = weft->input(node, 0);
    live->keep(node, (size_t)value_at(node, 1, 0), source.slices, source.count);
}

static const weft_node_type keeper_type = {
    .name = "Keeper (Test)",
    .inputs = WEFT_PINS({.name = "Source", .type = WEFT_ANY}, {.name = "Pin", .initial = "2"},
                        {.name = "Kept", .type = WEFT_ANY}, {.name = "Texture", .type = WEFT_TEXTURE}),
    .update = update_keeper,
    .flags = WEFT_SINK,
};

static const char *load(void) {
    live = weft->ability(WEFT_LIVE);
    return live ? NULL : "it needs a newer weft";
}

static const weft_node_type *const types[] = {&ticker_type, &sleeper_type, &planes_type, &keeper_type, NULL};
static const weft_plugin plugin = {.node_types = types, .load = load, .unload = unload};
WEFT_ENTRY(plugin);
