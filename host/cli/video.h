// Video files, written by the program ffmpeg. Any thread, but one at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct video video;

// Whether the file's ending is that of a video format.
bool video_is_supported(const char *path);
// The frame rate for a user who names none.
double video_default_rate(const char *path);

// A file that is at `path` stays as it is until the end.
video *video_start(const char *path, int width, int height, double rate);
// Takes 8-bit pixels, and may change them. False if something has gone wrong.
bool video_add(video *video, uint8_t *pixels);
// Frees it. Gives NULL, or why the file could not be written, for the caller to free.
char *video_finish(video *video);
