/* Foam history decays from 1, at a strongly breaking crest, to 0 in a fixed time. */
#ifndef WAVES_FOAM_H
#define WAVES_FOAM_H

#include "uniforms.h"

/* History advances on ticks of the sea clock, independent of frame rate. The warm-up exceeds the foam lifetime. */
#define FOAM_TICK_S 0.3
#define FOAM_WARMUP_TICKS 32

STRUCT(FoamTexel)
{
	float history;
	float jacobian, older_jacobian; /* at the previous two ticks */
};

SHARED real get_foam_lifetime_s(int layer)
{
	return layer == 0 ? 8.0 : 6.0;
}

/* `sharpness` 0 gives a broad patch; 1 gives an opaque crest for a second, followed by thin residual foam. */
SHARED real compute_foam_coverage(real history, real sharpness)
{
	return mix(smoothstep(0.0, 1.0, history), 0.25 * history + 0.75 * square(square(square(history))), sharpness);
}

#endif
