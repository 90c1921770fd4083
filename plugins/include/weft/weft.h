// The interface between weft and its node plugins. A plugin includes this header, describes its node types
// and names them in WEFT_PLUGIN. It links nothing of the host, which it calls through the table `weft`.
//
// In every description, zero means the default. A plugin keeps loading in later hosts, because each struct is
// of one of three kinds:
// - Plugins make it, and it may grow at its end. A library tells the host the size that it was built with, in
//   its entry point or through WEFT_GROWS, and the host takes the fields that it lacks as zero.
// - The host makes it and hands over a pointer. It may grow at its end, so never pass the host a copy of it.
// - Its comment says "Fixed": it is passed by value, lies in an array or within another struct, or goes from
//   one plugin to another. Its size never changes.
//
// Unless its comment says otherwise, a function is called on the engine's thread. That is one thread for the
// callbacks of all plugins, but need not be the first of the process. A pointer that the host hands over is
// good until the callback that got it returns.
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_ABI 1

// The most slices that a pin can hold.
#define WEFT_MAX_SLICES ((size_t)1 << 26)

#ifdef __GNUC__
#define WEFT_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define WEFT_HIDDEN __attribute__((visibility("hidden")))
#define WEFT_EXPORT __attribute__((visibility("default")))
#define WEFT_WEAK __attribute__((weak))
#else
#define WEFT_PRINTF(format_at)
#define WEFT_HIDDEN
#define WEFT_EXPORT __declspec(dllexport)
#define WEFT_WEAK __declspec(selectany)
#endif

// A struct as a library was built with it. Fixed.
typedef struct weft_layout {
    uint32_t size; // from one to the next in an array
    uint32_t used; // up to the end of its last field; a later version may put a field in the padding after that
} weft_layout;

// Follows a struct that may grow, and has each library that includes it export its layout, as TYPE_layout.
#define WEFT_GROWS(type, last_field) \
    extern WEFT_EXPORT WEFT_WEAK const weft_layout type##_layout; \
    const weft_layout type##_layout = {sizeof(type), \
                                       offsetof(type, last_field) + sizeof(((type *)0)->last_field)}

// ---- Slices ------------------------------------------------------------------------------------------------

// The pin types, each with the C type of one slice. The last five are described in gfx.h and shader.h.
#define WEFT_VALUE "value"               // double
#define WEFT_STRING "string"             // const char *: an object that holds UTF-8, never NULL on an input
#define WEFT_COLOR "color"               // weft_color
#define WEFT_ENUM "enum"                 // weft_enum
#define WEFT_TRANSFORM "transform"       // weft_transform
#define WEFT_RENDER_STATE "render state" // weft_render_state
#define WEFT_TEXTURE "texture"           // const weft_texture *: an object or NULL
#define WEFT_MESH "mesh"                 // const weft_mesh *: an object or NULL
#define WEFT_EFFECT "effect"             // const weft_effect *: an object or NULL
#define WEFT_LAYER "layer"               // const weft_layer *: an object or NULL
// All such pins of a node share one type, which the host works out from their links and values.
#define WEFT_ANY "any"

// Straight alpha: r, g and b are not multiplied by a. Fixed.
typedef struct weft_color {
    float r, g, b, a;
} weft_color;

// Acts on row vectors, v' = v * M, so the translation is m[3][0..2]. Fixed.
typedef struct weft_transform {
    float m[4][4];
} weft_transform;

// One entry of a list of names. Fixed.
typedef struct weft_enum {
    const char *name; // lives as long as the host; if empty, `index` picks among an input's entries, wrapping
    int index;        // among the entries of the input that holds it
} weft_enum;

// A type of slice. One that a plugin adds is known to all plugins by its name.
typedef struct weft_pin_type {
    const char *name;
    size_t size;         // of a slice that is plain bytes; 0: a slice points to an object
    const void *initial; // the plain bytes of an unlinked input; NULL: zeros
    weft_color color;    // of its pins and links in the editor
} weft_pin_type;

// All that a pin holds. A count of zero is nil. Fixed.
typedef struct weft_spread {
    const void *slices;
    size_t count;
    size_t slice_size;
    const weft_pin_type *type;
} weft_spread;

// Slice `index` of a spread that is not nil; the spread repeats without end.
static inline const void *weft_slice(weft_spread spread, size_t index) {
    if (index >= spread.count && spread.count)
        index %= spread.count;
    return (const char *)spread.slices + index * spread.slice_size;
}
#define WEFT_AT(type, spread, index) (*(type const *)weft_slice(spread, index))

// How every node reads a value as true or false.
static inline bool weft_is_on(double value) {
    return value >= 0.5;
}

// ---- Node types --------------------------------------------------------------------------------------------

enum weft_pin_flags {
    // The pin comes any number of times, as "Name 1", "Name 2" and so on. Such pins are listed last.
    WEFT_REPEATS = 1 << 0,
    // The input does not affect the slice count, and a kernel gets a pointer to its weft_spread.
    WEFT_WHOLE = 1 << 1,
    // What feeds the input runs only in frames in which `update` asks for it.
    WEFT_LAZY = 1 << 2,
    // The input holds what its link carried in the frame before, so the link may close a cycle.
    WEFT_DELAYED = 1 << 3,
    // A link at this pin may close a cycle, and is delayed by a frame if it does.
    WEFT_LOOPS = 1 << 4,
    // The texture on this output is a picture to show: with no link it gets a window, or `weft render` saves
    // it.
    WEFT_SCREEN = 1 << 5,
    // The input is a setting: it takes a value but no link.
    WEFT_SETTING = 1 << 6,
    // The pin is hidden: the editor does not show it on the node.
    WEFT_UNSEEN = 1 << 7,
    // How people edit the pin.
    WEFT_INTEGER = 1 << 8,
    WEFT_TOGGLE = 1 << 9,
    WEFT_BANG = 1 << 10,
    WEFT_FILENAME = 1 << 11,
    // Like a setting, the input shows `configure` its value in the patch; but it also takes a link.
    WEFT_CONFIGURES = 1 << 12,
    // The string names a family of fonts or a font file (see text.h), and the editor lists the families.
    WEFT_FONT = 1 << 13,
};

typedef struct weft_pin {
    const char *name;
    const char *help;
    const char *type; // NULL: WEFT_VALUE
    // An unlinked input: the text of a string or an enum's entry, else JSON as in a patch, such as "[1, 1]".
    const char *initial;
    const char *const *entries; // of an enum, or the endings of a file name; see WEFT_ENTRIES
    unsigned width;             // items that make one slice, such as 2 for a pin that ends in XY; 0: one
    unsigned flags;
    double minimum, maximum; // guide the editor's sliders; equal: no range
} weft_pin;

typedef struct weft_clock {
    double time;  // seconds since frame 0
    double delta; // seconds since the frame before
    uint64_t frame;
    int64_t date; // microseconds since 1970 began in UTC; 0 without a window, so that every run is the same
} weft_clock;

// One node in a running patch. The host fills it in, and it stays at its address until `destroy` returns.
typedef struct weft_node {
    void *state;      // `state_size` bytes that start as zeros
    const void *data; // its type's `data`
    const weft_clock *clock;
    size_t input_count, output_count; // with the repeats
} weft_node;

// A run of slices for a kernel. Every input holds `count` slices, as the host repeats shorter spreads, and
// the kernel writes `count` slices to every output. On a pin of objects it writes references of its own.
typedef struct weft_run {
    size_t count;
    const void *const *in;
    void *const *out;
    size_t first; // the index of the run's first slice in the whole spread
    size_t total; // slices in the whole spread
    void *state;  // `slice_state_size` bytes for each slice of the run, or what was given to `stream`
    weft_node *node;
    uint64_t constant; // a hint: where bit n is set, all slices of input n are the same
} weft_run;

// Called on any thread, for several runs of one node at once. Unless the type has `slice_state_size`, the host
// may skip or repeat a run. Of the host's functions, a kernel may call those marked "any thread".
typedef void weft_kernel(const weft_run *run);

// Before a kernel's name, builds it for wide vector units as well; the best version is picked at run time.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define WEFT_VECTORIZED __attribute__((target_clones("default", "avx2")))
#else
#define WEFT_VECTORIZED
#endif

enum weft_node_flags {
    WEFT_ANIMATED = 1 << 0, // runs in every frame in which it is needed, not only when an input has changed
    WEFT_SINK = 1 << 1,     // is needed even if nothing uses its outputs

    // These three hand their first input on to their first output, and have a name: the second input, a string
    // setting. The editor shows what a box holds, and a named box is a pin of its patch. The host links the
    // first input of a node that receives to the output of the one, in any patch, that sends under its name.
    WEFT_BOX = 1 << 2,
    WEFT_SENDS = 1 << 3,
    WEFT_RECEIVES = 1 << 4,
    // The editor shows the first input, a string, as text on the canvas or as the title of a frame around
    // nodes.
    WEFT_COMMENT = 1 << 5,
    WEFT_FRAME = 1 << 6,

    // When its plugin is reloaded, a node takes over the bytes of its state, and `destroy` is not called, if
    // the old and the new type both say so and have the same sizes. The state must not point into the library.
    WEFT_KEEPS_STATE = 1 << 7,

    // The type is there so that old patches open. The editor's node browser lists it after all others.
    WEFT_LEGACY = 1 << 8,
};

typedef struct weft_scene weft_scene;
// The request that `open` or `configure` answers with a node type.
typedef struct weft_definition weft_definition;

// Something optional that a node type offers the host, such as WEFT_SLEEP in live.h. A host passes over names
// that it does not know. Fixed.
typedef struct weft_extension {
    const char *name;
    const void *table; // a struct that starts with its own size, as a size_t
} weft_extension;

// Pins are known by their index in `inputs` and `outputs`. A node runs at most once a frame.
typedef struct weft_node_type {
    const char *name; // "Name (Category)"
    const char *help;
    const weft_pin *inputs, *outputs; // see WEFT_PINS
    // Works slice by slice. Without `update`, it makes as many slices as the longest input has, and none if
    // an input is nil.
    weft_kernel *kernel;
    // Works on whole spreads. An output that it does not write stays as it was.
    void (*update)(weft_node *node);
    // Makes the node a layer, which its first output carries. Called by each Renderer that shows it.
    void (*draw)(weft_node *node, const weft_scene *scene);
    // Frees what `state` holds, before the host frees `state` itself.
    void (*destroy)(weft_node *node);
    // For `weft check`: tests what `update` might not get to, such as each technique of an effect. Reports
    // with `fail`.
    void (*verify)(weft_node *node);
    size_t state_size;
    size_t slice_state_size; // kept for each slice of the kernel from frame to frame; starts as zeros
    unsigned flags;
    const void *data; // lets several types share their callbacks
    // In place of pins and callbacks: the type is a second name for this file among weft's shaders.
    const char *file;
    // For pins that depend on settings: answers with `define` or `refuse`, and the node is then of that type.
    // `inputs` holds the patch's value for each fixed input that is a WEFT_SETTING. The new type should start
    // with the same inputs.
    void (*configure)(weft_definition *definition, const weft_spread *inputs);
    // Before the first update, if an output closes a cycle: may write what that link carries in the first
    // frame. Linked inputs may still be nil.
    void (*foresee)(weft_node *node);
    const weft_extension *extensions; // see WEFT_EXTENSIONS
} weft_node_type;

// Lists for descriptions at file scope. C++ has no compound literals: name an array that ends in `{}`.
#define WEFT_PINS(...) ((const weft_pin[]){__VA_ARGS__, {.name = NULL}})
#define WEFT_ENTRIES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define WEFT_EXTENSIONS(...) ((const weft_extension[]){__VA_ARGS__, {.name = NULL}})

// Registers a file ending: each such file on the search path is the node type "Stem (Category)".
typedef struct weft_file_kind {
    const char *ending; // with its dot
    const char *category;
    // Answers with `define` or `refuse`. Called on any thread, and may take its time.
    void (*open)(weft_definition *definition, const char *path);
} weft_file_kind;

// ---- The host ----------------------------------------------------------------------------------------------

typedef enum weft_problem {
    WEFT_RUNTIME,
    WEFT_BAD_VALUE,
    WEFT_MISSING_FILE,
    WEFT_COMPILE,
} weft_problem;

// An ability with no functions. The host has it only if the user lets patches reach beyond loopback.
#define WEFT_NETWORK "weft.network"

// Fixed.
typedef struct weft_patch {
    const char *path;      // NULL while it is untitled
    size_t use, use_count; // which of the nodes that are this patch, and how many of them there are
} weft_patch;

typedef struct weft_host {
    size_t size;
    // A further table of functions, such as WEFT_GFX, or NULL if this host lacks it. Any thread.
    const void *(*ability)(const char *name);

    // All items on an input: a pin that ends in XY has two for each slice.
    weft_spread (*input)(weft_node *node, size_t pin);
    // The description of an input.
    const weft_pin *(*pin)(weft_node *node, size_t pin);
    // How many slices an input has. Unlike `input`, this does not make the host compute and store them.
    size_t (*slices)(weft_node *node, size_t pin);
    // The most slices on any input that is not WEFT_WHOLE, or 0 if one of them is nil.
    size_t (*spread_max)(weft_node *node);
    // Whether an input has changed since the node last ran.
    bool (*changed)(weft_node *node, size_t pin);
    // Whether any link starts at an output. A node that asks runs again when the answer changes.
    bool (*linked)(weft_node *node, size_t pin);
    // Room for `count` slices on an output, all to be written. Objects that were there are released. If there
    // is no such room, the node has failed and the result is NULL.
    void *(*output)(weft_node *node, size_t pin, size_t count);
    // Copies `count` items from `first` on, repeating the spread, and retains those that are objects. Any
    // thread.
    void (*copy)(void *to, weft_spread from, size_t first, size_t count);
    // From `update`: has the type's kernel make `count` slices on every output.
    void (*generate)(weft_node *node, size_t count);
    // Runs a kernel that has no outputs over `count` slices of the inputs, on all cores, and waits for it.
    void (*stream)(weft_node *node, size_t count, weft_kernel *kernel, void *state);
    // Has the node run in the next frame too. Any thread, during one of the node's callbacks.
    void (*again)(weft_node *node);
    // Turns the node red until it next runs. To blame an input, start the message with its name and a colon.
    // Its texture outputs then hand on its first texture input, unless `kind` is WEFT_BAD_VALUE, and those that
    // are left without a texture get a clear one. Any thread, during one of the node's callbacks.
    void (*fail)(weft_node *node, weft_problem kind, const char *format, ...) WEFT_PRINTF(3);

    // An object is zeroed memory with a count of references, of which the caller gets the first; NULL if there
    // is no room. `destroy`, if given, is called when the last one goes. An object on a pin must not change
    // while others hold it. `retain` and `release` pass over NULL. Any thread, but GPU objects are released on
    // the engine's.
    void *(*object)(size_t size, void (*destroy)(void *object));
    void *(*retain)(const void *object);
    void (*release)(const void *object);
    // A new string. Any thread.
    const char *(*string)(const char *format, ...)WEFT_PRINTF(1);

    // A new string: where the file is that the node's patch calls `name`.
    const char *(*locate)(weft_node *node, const char *name);

    // Has `work` called on another thread, and then `done` between two frames, after which the node runs. `job`
    // is an object, which the host holds meanwhile; `done` is left out if the node has gone. Without a window,
    // both are called at once, so that no result depends on timing.
    void (*background)(weft_node *node, void *job, void (*work)(void *job),
                       void (*done)(weft_node *node, void *job));

    // From `open` or `configure`. `define` copies the description. Its `data` must be an object or NULL, and
    // the host retains it. `depend` names a further file: when that changes, the type is made anew.
    void (*define)(weft_definition *definition, const weft_node_type *type);
    void (*refuse)(weft_definition *definition, weft_problem kind, const char *format, ...) WEFT_PRINTF(3);
    void (*depend)(weft_definition *definition, const char *path);

    // A copy of `text` to be the name of a weft_enum. NULL if it is over 255 bytes, or if it is new, not empty,
    // and plugins have made 65,536 names.
    const char *(*entry_name)(const char *text);

    // The patch that the node is in. A node that asks runs again when nodes or links are added or removed.
    weft_patch (*patch)(weft_node *node);

    // Calls `job` with each index below `count`, on all cores, and waits for it. A job may call what a kernel
    // may.
    void (*share)(size_t count, void (*job)(void *context, size_t index), void *context);

    // A new string: the text of a file of at most `limit` bytes, saved as UTF-8, as UTF-16 with a byte-order
    // mark, or as Windows-1252. If the file cannot be read or is not text, the result is NULL and `*error` says
    // why, in a text that lives as long as the host. Any thread; it waits for the disk, so call it from the
    // `work` of `background`.
    const char *(*read_text)(const char *path, size_t limit, const char **error);

    // The node's id in its patch, after those of the subpatch nodes that it is inside of, joined by dots. No
    // other node has it, and it is the same in every run, so it can seed random numbers.
    const char *(*id)(weft_node *node);
} weft_host;

// ---- The entry point ---------------------------------------------------------------------------------------

// Each list ends in NULL and may be absent. All of it must live as long as the library is loaded.
typedef struct weft_plugin {
    const weft_node_type *const *node_types;
    const weft_pin_type *const *pin_types;
    const weft_file_kind *const *file_kinds;
    // Called once in each process that loads the library, before any other callback; the place to ask for
    // abilities. Returns NULL, or why the plugin cannot run in this host.
    const char *(*load)(void);
    // Called last, when all its nodes and objects have gone; the place to end threads that it has started.
    void (*unload)(void);
} weft_plugin;

// What the library exports, as `weft_entry`. The macros below fill it in. Fixed.
typedef struct weft_entry_point {
    uint32_t abi;
    uint32_t plugin_size, node_type_size, pin_size, pin_type_size, file_kind_size;
    const weft_host **host; // the host stores its table here
    const weft_plugin *plugin;
    const char *source; // for the editor to open
} weft_entry_point;

extern WEFT_HIDDEN const weft_host *weft;
extern WEFT_EXPORT const weft_entry_point weft_entry;

// Once in a library, at file scope: exports a weft_plugin.
#define WEFT_ENTRY(description) \
    const weft_host *weft; \
    const weft_entry_point weft_entry = {WEFT_ABI, \
                                         sizeof(weft_plugin), \
                                         sizeof(weft_node_type), \
                                         sizeof(weft_pin), \
                                         sizeof(weft_pin_type), \
                                         sizeof(weft_file_kind), \
                                         &weft, \
                                         &(description), \
                                         __FILE__}

// The same for a plugin that has only node types: WEFT_PLUGIN(&first, &second);
#define WEFT_PLUGIN(...) \
    static const weft_node_type *const weft_node_types[] = {__VA_ARGS__, NULL}; \
    static const weft_plugin weft_this_plugin = {weft_node_types, NULL, NULL, NULL, NULL}; \
    WEFT_ENTRY(weft_this_plugin)

#ifdef __cplusplus
}
#endif
#endif
