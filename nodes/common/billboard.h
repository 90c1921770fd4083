// Transforms that face whichever camera draws them.
//
// A billboard hides its anchor in the last column and its units in the last number. The product of an affine
// transform and that still holds all three, so a layer can take it apart once it knows the camera.
#pragma once

#include "common/matrix.h"

#include <weft/gfx.h>

typedef enum billboard_units { WORLD_UNITS, PROJECTION_UNITS, PIXEL_UNITS } billboard_units;

// Anchored where the transform puts the origin.
weft_transform billboard_at(const weft_transform *placement, billboard_units units);
bool is_billboard(const weft_transform *transform);
// The plain transform that a billboard is in this scene. Any other comes back as it is.
weft_transform billboard_in_scene(const weft_transform *transform, const weft_scene *scene);
