// Takes the slices of a node's inputs to a shader's parameters: those that are the same for all slices by way
// of an effect's registers, and those that vary in one record for each slice. Each input has a part of the
// records to itself while there are parts left, and only the parts that change are written again.
#pragma once

#include <weft/shader.h>

enum { BATCH_MAX_COLUMNS = 48, BATCH_MAX_FIELDS = 64, BATCH_MAX_WORDS = 1024 };

// How the items on a pin become floats.
typedef enum conversion {
    FROM_VALUES,
    FROM_INTEGERS,
    FROM_TOGGLES,
    FROM_CYCLES,     // less the whole turns, which a float has no digits to spare for
    FROM_REMAINDERS, // what rounding to a float takes off the values
    FROM_ENTRIES,
    FROM_COLORS,
    FROM_TRANSFORMS,
    FROM_TEXTURE_TRANSFORMS, // made to act about the middle of the texture, with y up
    FROM_OWN_FLOATS,         // not the items, but what the node has made of them
} conversion;

// An input and its place in a record.
typedef struct column {
    size_t pin;
    conversion conversion;
    size_t items;         // in a slice
    size_t rows, columns; // of floats that each item gives
    size_t offset;        // in its part
    weft_spread own;      // the floats of each slice, for FROM_OWN_FLOATS
    double period;        // of values, or of the translations of texture transforms; 0: none
} column;

typedef struct batch {
    column columns[BATCH_MAX_COLUMNS];
    weft_field fields[BATCH_MAX_FIELDS];
    size_t column_count, field_count;
    size_t words;                  // floats in a record
    size_t count;                  // slices
    struct batch_records *records; // an object
} batch;

column column_for(size_t pin, conversion conversion, const weft_parameter *parameter);
// Sets a parameter to one slice of the column's input.
void column_apply(weft_node *node, const column *column, size_t slice, weft_effect *effect,
                  const weft_parameter *parameter);

// Empties the batch for a new layout. It keeps its records until it is written.
void batch_start(batch *batch, size_t count);
// Whether there is room for one more column with so many fields.
bool batch_has_room(const batch *batch, const column *column, size_t fields);
// Adds a column, and then the fields that read it, whose offsets count from the column's start.
void batch_add_column(batch *batch, column column);
void batch_add_field(batch *batch, weft_field field);
// Whether the records are out of date, given the batch as it was when they were written.
bool batch_has_changed(weft_node *node, const batch *batch, const struct batch *written);
// Writes the parts that are out of date, on all cores.
bool batch_write(weft_node *node, batch *batch);
// Fills in what a draw needs of the batch.
void batch_describe(const batch *batch, weft_draw *draw);

// Where the run of slices ends that starts at `first` and has the same items on all of these inputs.
size_t run_end(weft_node *node, const size_t *pins, size_t pin_count, const uint32_t *order, size_t first,
               size_t count);
