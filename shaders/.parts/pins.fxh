// Short ways to give a parameter its label, help and range.
#ifndef PINS_FXH
#define PINS_FXH

#define PIN(label, help) <string uiname = label; string uihelp = help;>
#define SLIDER(label, low, high, help) <string uiname = label; string uihelp = help; float uimin = low; float uimax = high;>
// For a value that may grow without end, as the picture is the same again after `repeat`.
#define PERIODIC(label, low, high, repeat, help) \
    <string uiname = label; string uihelp = help; float uimin = low; float uimax = high; float period = repeat;>
#define CHOICE(label, entries, help) <string uiname = label; string uihelp = help; string uientries = entries;>

static const float Turn = 6.283185307;

#endif
