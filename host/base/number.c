#include "base/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void number_use_c_locale(void) {
    if (uselocale((locale_t)0) == LC_GLOBAL_LOCALE) // NOLINT(performance-no-int-to-ptr): libc's macro
        uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

// Most numbers that people write are whole or have a few decimals. For those, this gives what "%.15g" does in
// a tenth of the time.
static bool format_short(double number, char text[NUMBER_SIZE]) {
    enum { DECIMALS = 6, SCALE = 1000000 };
    double magnitude = fabs(number), scaled = rint(magnitude * SCALE);
    if (!(magnitude < 1e9 && (magnitude >= 1e-4 || magnitude == 0) && scaled / SCALE == magnitude))
        return false;
    long long digits = (long long)scaled;
    int decimals = DECIMALS;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backwards[NUMBER_SIZE];
    int length = 0;
    for (int place = -decimals; digits > 0 || place <= 0; place++, digits /= 10) {
        if (place == 0 && decimals > 0)
            backwards[length++] = '.';
        backwards[length++] = (char)('0' + digits % 10);
    }
    if (signbit(number))
        *text++ = '-';
    while (length > 0)
        *text++ = backwards[--length];
    *text = '\0';
    return true;
}

char *number_format(double number, char text[NUMBER_SIZE]) {
    if (format_short(number, text))
        return text;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_SIZE, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    return text;
}

char *number_format_float(float number, char text[NUMBER_SIZE]) {
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_SIZE, "%.*g", digits, number);
        if (strtof(text, NULL) == number)
            break;
    }
    return text;
}

bool number_parse(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0';
}
