// Nodes that the mouse and the keyboard drive.
#pragma once

#include "common/kit.h"

#include <weft/devices.h>

extern const weft_devices *devices;

// mouse.c
extern const weft_pin_type mouse_pin_type;
extern const weft_node_type mouse_type, split_mouse_type, join_mouse_type;
// keyboard.c
extern const weft_pin_type keyboard_pin_type;
extern const weft_node_type keyboard_type, split_keyboard_type, key_match_type;
// camera.c
extern const weft_node_type camera_type;

// keys.c: keys have the virtual-key codes of Windows, so that vvvv patches keep their meaning.
enum { KEY_NAME_SIZE = 16 };
// 0 if no key has this name; case is ignored. `spelling` gets the name with the usual capitals.
int key_code(const char *name, size_t length, char spelling[KEY_NAME_SIZE]);
// Writes the key's main name.
void key_name(int code, char name[KEY_NAME_SIZE]);
