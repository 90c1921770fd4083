// Dates as vvvv counts them, in days since the end of 1899.
#include "common/text.h"
#include "legacy/legacy.h"

#include <time.h>

TEXTWISE(time_to_string) {
    enum { DAYS_BEFORE_1970 = 25569, SECONDS_IN_DAY = 86400 };
    time_t seconds = to_integer((IN(0) - DAYS_BEFORE_1970) * SECONDS_IN_DAY);
    struct tm parts;
    char date[64];
    if (isfinite(IN(0)) && gmtime_r(&seconds, &parts))
        text_append(out, date, strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", &parts));
}

const weft_node_type time_type = {
    .name = "TimeToString (String)",
    .help = "Writes a date and a time of day.",
    .inputs = WEFT_PINS({"Time", "In days since 30 December 1899.", .initial = "40592"}),
    .outputs = WEFT_PINS({"String", "Such as 2011-02-18 13:30:00.", WEFT_STRING}),
    .kernel = time_to_string,
    .flags = WEFT_LEGACY,
};
