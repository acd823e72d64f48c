#ifndef PARTICLES_UNIFORMS_H
#define PARTICLES_UNIFORMS_H

#include "shared.h"

STRUCT(Spray)
{
	uint cycles[2]; /* indices of the current and the next sprite cycle */
	float phase;    /* elapsed fraction of the current cycle */
	float strength; /* optical depth scale; 0 disables spray */
};

#define SPRAY_LIFETIME_S 1.2

#define PARTICLE_COUNT 5000 /* suspended in the water */
#define BUBBLE_COUNT 600

#endif
