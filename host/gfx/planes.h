// Textures in the formats of video. Unlike others, they belong to no thread: one makes them, another draws with
// them, and any releases them. Their storage then waits in a pool until the GPU has finished drawing from it.
#pragma once

#include <weft/live.h>

// Other contexts may use it once this one's commands have finished.
const weft_texture *plane_texture_new(const weft_plane *plane);
// On the thread that draws with them, after each frame: lets those that have been released be filled again.
void planes_end_frame(void);
// Empties the pool.
void planes_trim(void);
