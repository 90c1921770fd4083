// Whole numbers as words, numerals and letters.
#include "common/text.h"
#include "legacy/legacy.h"

#include <inttypes.h>
#include <stdio.h>

static void add_english(text *out, uint64_t number) {
    static const char *const small[] = {"zero",    "one",     "two",       "three",    "four",
                                        "five",    "six",     "seven",     "eight",    "nine",
                                        "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                        "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
    static const char *const tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                       "sixty",  "seventy", "eighty", "ninety"};
    static const char *const large[] = {" hundred", " thousand", " million",
                                        " billion", " trillion", " quadrillion"};
    if (number < 20) {
        text_add(out, small[number]);
        return;
    }
    if (number < 100) {
        text_add(out, tens[number / 10 - 2]);
        if (number % 10) {
            text_add(out, "-");
            add_english(out, number % 10);
        }
        return;
    }
    size_t rank = number < 1000 ? 0 : 1;
    uint64_t unit = rank ? 1000 : 100;
    for (; number / unit >= 1000; unit *= 1000)
        rank++;
    add_english(out, number / unit);
    text_add(out, large[rank]);
    if (number % unit) {
        text_add(out, " ");
        add_english(out, number % unit);
    }
}

// `one` is the word for a 1 at the end, which depends on what follows.
static void add_german(text *out, uint64_t number, const char *one) {
    static const char *const small[] = {"null",     "",         "zwei",     "drei",     "vier",
                                        "fünf",     "sechs",    "sieben",   "acht",     "neun",
                                        "zehn",     "elf",      "zwölf",    "dreizehn", "vierzehn",
                                        "fünfzehn", "sechzehn", "siebzehn", "achtzehn", "neunzehn"};
    static const char *const tens[] = {"zwanzig", "dreißig", "vierzig", "fünfzig",
                                       "sechzig", "siebzig", "achtzig", "neunzig"};
    static const char *const large[][2] = {{"hundert", "hundert"},     {"tausend", "tausend"},
                                           {" Million", " Millionen"}, {" Milliarde", " Milliarden"},
                                           {" Billion", " Billionen"}, {" Billiarde", " Billiarden"}};
    if (number < 20) {
        text_add(out, number == 1 ? one : small[number]);
    } else if (number < 100) {
        if (number % 10) {
            add_german(out, number % 10, "ein");
            text_add(out, "und");
        }
        text_add(out, tens[number / 10 - 2]);
    } else {
        size_t rank = number >= 1000;
        uint64_t unit = rank ? 1000 : 100;
        for (; number / unit >= 1000; unit *= 1000)
            rank++;
        add_german(out, number / unit, rank > 1 ? "eine" : "ein");
        text_add(out, large[rank][number / unit > 1]);
        if (number % unit) {
            if (rank > 1)
                text_add(out, " ");
            add_german(out, number % unit, one);
        }
    }
}

// Adds nothing from 100,000 on, which would be a hundred Ms.
static void add_roman(text *out, uint64_t number, const char letters[static 7]) {
    // The pattern of each decimal digit: 0, 1 and 2 stand for the letters for one, five and ten of its place.
    static const char *const digits[] = {"", "0", "00", "000", "01", "1", "10", "100", "1000", "02"};
    if (number >= 100000)
        return;
    text_repeat(out, &letters[6], 1, number / 1000);
    for (size_t unit = 100, place = 3; place-- > 0; unit /= 10)
        for (const char *mark = digits[number / unit % 10]; *mark; mark++)
            text_append(out, &letters[2 * place + (size_t)(*mark - '0')], 1);
}

// As a spreadsheet names its columns, from A for 0.
static void add_column(text *out, uint64_t number) {
    if (number >= 26)
        add_column(out, number / 26 - 1);
    text_add_character(out, 'A' + number % 26);
}

TEXTWISE(spell) {
    enum { ENGLISH, GERMAN, ROMAN, LOWERCASE_ROMAN, HEX, COLUMN, ASCII, UNICODE };
    int64_t whole = to_integer(IN(0));
    uint64_t magnitude = (uint64_t)imaxabs(whole);
    char digits[24];
    if (whole < 0 && ENTRY(1) < ASCII)
        text_add(out, ENTRY(1) <= GERMAN ? "minus " : "-");
    switch (ENTRY(1)) {
    case ENGLISH: add_english(out, magnitude); break;
    case GERMAN: add_german(out, magnitude, "eins"); break;
    case ROMAN: add_roman(out, magnitude, "IVXLCDM"); break;
    case LOWERCASE_ROMAN: add_roman(out, magnitude, "ivxlcdm"); break;
    case HEX: text_append(out, digits, (size_t)snprintf(digits, sizeof digits, "%02" PRIX64, magnitude)); break;
    case COLUMN: add_column(out, magnitude); break;
    case ASCII: text_add_character(out, (uint8_t)whole); break;
    default: text_add_character(out, (uint32_t)MIN((uint64_t)whole, UINT32_MAX)); break;
    }
}

const weft_node_type spell_type = {
    .name = "SpellValue (String)",
    .help = "Writes a whole number in words or numerals, or gives the character of that code.",
    .inputs = WEFT_PINS({"Input", "The number.", .flags = WEFT_INTEGER},
                        {"Mode", "VisiCalc counts A to Z, AA and so on. Ascii goes round at 256.", WEFT_ENUM,
                         .entries = WEFT_ENTRIES("English", "German", "Roman", "LowercaseRoman", "Hex",
                                                 "VisiCalc", "Ascii", "Unicode")}),
    .outputs = WEFT_PINS({"Output", "The text.", WEFT_STRING}),
    .kernel = spell,
    .flags = WEFT_LEGACY,
};
