// What the decoders of images share. A cause of failure is valid until the thread's next call.
#pragma once

// How long the program weft-image may take over one file.
enum { DECODER_SECONDS = 30 };

#define DECODING_INCOMPLETE "the file is incomplete"

__attribute__((format(printf, 1, 2), returns_nonnull)) const char *decoding_fail(const char *format, ...);
// NULL, or the cause if the image is too large.
const char *decoding_check_size(int width, int height, int longest_edge);
