// Numbers as text, exact and with a decimal point in any locale.
#pragma once

#include <stdbool.h>

enum { NUMBER_SIZE = 32 };

// Keeps the calling thread in the C locale, whatever a library later passes to setlocale. Every thread that
// reads or writes numbers calls this first.
void number_use_c_locale(void);

// Writes the fewest digits that read back as the same number, and returns `text`.
char *number_format(double number, char text[NUMBER_SIZE]);
char *number_format_float(float number, char text[NUMBER_SIZE]);
// False unless all of the text is a number.
bool number_parse(const char *text, double *number);
