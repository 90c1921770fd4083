// The mouse and the keyboard in the windows that show pictures.
#pragma once

#include <weft/devices.h>

// What happens in such a window. Keys and buttons have GLFW's numbers.
void controls_move(double x, double y);
void controls_scroll(double steps);
void controls_button(int button, bool down);
void controls_key(int key, bool down);
void controls_type(unsigned character);

// Puts the pointer and the wheel back to where they are when a patch starts.
void controls_restart(void);
// Before a frame: takes in what has happened since the last, and gives whether anything has changed.
bool controls_publish(void);
// The state as of the last controls_publish.
const weft_controls *controls_published(void);
