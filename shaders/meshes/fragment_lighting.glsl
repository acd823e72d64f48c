// What a fragment shader needs to call compute_mesh_radiance.
#include "fresnel.h"
#include "render/frame.glsl"
#include "shore/sea.glsl"
#include "sky/sky.glsl"

#include "render/direct_light.glsl"
#include "underwater/irradiance.glsl"
#include "underwater/scattering.glsl"

const bool HAS_FINE_DETAIL = false;

#include "radiance.glsl"
