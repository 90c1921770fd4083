// The mouse and keyboard as nodes see them: the ability WEFT_DEVICES.
#pragma once

#include "runtime/runtime.h"

#include <weft/devices.h>

extern const weft_devices host_devices;

// Puts the pointer and the wheel back to where they are when a patch starts.
void controls_restart(void);

// What happens in a window that shows a picture. Keys and buttons have GLFW's numbers.
void controls_move(double x, double y);
void controls_scroll(double steps);
void controls_button(int button, bool down);
void controls_key(int key, bool down);
void controls_type(unsigned character);

// Before a frame: makes all that known to the nodes that ask for it.
void controls_publish(runtime *runtime);
