// The pin type that tells a layer how to read its texture. The states plugin adds it.
#pragma once

#define SAMPLER_STATE "sampler state" // weft_sampler

// The address mode that a sampler state starts with. It leaves the choice to the shape.
enum { ADDRESS_AS_NEEDED };
