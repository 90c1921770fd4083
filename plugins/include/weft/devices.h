// The mouse and the keyboard in the windows that show a patch's pictures: the ability WEFT_DEVICES. On the
// engine's thread only.
#ifndef WEFT_DEVICES_H
#define WEFT_DEVICES_H

#include <weft/weft.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_DEVICES "weft.devices"

enum weft_buttons { WEFT_LEFT_BUTTON = 1, WEFT_RIGHT_BUTTON = 2, WEFT_MIDDLE_BUTTON = 4 };

// A press counts for at least one frame, however short it was. Without a window, nothing ever happens.
typedef struct weft_controls {
    double x, y;      // in the picture that the pointer was last over: -1 to 1, with y up
    double wheel;     // steps away from the user, since the start
    unsigned buttons; // that are down
    size_t key_count;
    // The keys that are down, first pressed first, by their place on a US keyboard: "A", "7", "F1", "Space",
    // "Enter", "Escape", "Tab", "Backspace", "Delete", "Left", "Up", "Shift", "Control", "Alt" and so on.
    const char *const *keys;
    const char *typed; // since the frame before
} weft_controls;

typedef struct weft_devices {
    size_t size;
    // A node that asks runs again when the answer changes.
    const weft_controls *(*read)(weft_node *node);
} weft_devices;

#ifdef __cplusplus
}
#endif
#endif
