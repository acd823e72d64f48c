/* Set 0 serves the whole frame. Set 1 is each pass's own: the compiler numbers its bindings, and C binds them by their
 * GLSL names. */
#ifndef GPU_BINDINGS_H
#define GPU_BINDINGS_H

#ifdef __STDC__
enum frame_binding {
#define BINDING(index, name, type, sampler) FRAME_##name = (index),
#include "gpu/frame_set.def"
	FRAME_BINDING_COUNT
};
#else
#define BINDING(index, name, type, sampler) const int FRAME_##name = index;
#include "gpu/frame_set.def"
#define FRAME_SET(name) set = 0, binding = FRAME_##name
#define PASS_SET set = 1
#endif
#undef BINDING

/* The side of a work group that covers part of an image. */
#define GPU_TILE 16

/* Levels that one dispatch can reduce an image to, the full-size one included. */
#define GPU_MIP_LEVELS 6
#define GPU_MIP_TILE (1u << (GPU_MIP_LEVELS - 1)) /* the side that becomes one texel */

#endif
