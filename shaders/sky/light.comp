#version 460
#extension GL_GOOGLE_include_directive : require

// Integrates the sky into the ambient irradiance, and meters the exposure.
#include "atmosphere.glsl"

const int GRID_SIZE = 16;
layout(local_size_x = GRID_SIZE * GRID_SIZE) in;
layout(FRAME_SET(SKY_VIEW_LUT)) uniform sampler2D sky_view_lut;
layout(FRAME_SET(ENVIRONMENT_MAP)) uniform sampler2DArray environment_map;
BUFFER(scalar, writeonly, SkyUniforms, sky_uniforms);
PUSH(LightPush);

shared vec3 sums[GRID_SIZE * GRID_SIZE];

void main()
{
	int thread = int(gl_LocalInvocationID.x);
	// Uniform steps in sin^2(elevation) give cosine-weighted samples.
	vec2 cell = (vec2(thread % GRID_SIZE, thread / GRID_SIZE) + 0.5) / float(GRID_SIZE);
	sums[thread] = textureLod(environment_map, vec3(cell.x, get_panorama_v(sqrt(cell.y)), 0.0), 3.0).rgb;
	for (int half_count = GRID_SIZE * GRID_SIZE / 2; half_count > 0; half_count /= 2) {
		barrier();
		if (thread < half_count)
			sums[thread] += sums[thread + half_count];
	}
	if (thread != 0)
		return;
	vec3 ambient = sums[0] * PI / float(GRID_SIZE * GRID_SIZE);
	vec3 direct_irradiance = sky.key.lux * compute_atmosphere_transmittance(0.0, sky.key.direction.y) *
				 compute_weather_transmittance(sky.key.direction.y);

	// Incident-light metering uses the mean cloud cover, so a passing cloud does not change the exposure. It
	// includes the sky in the view direction, where a sunset is brighter than the light on the sea.
	vec3 forward_radiance = textureLod(sky_view_lut, vec2(push.facing_turns, 0.35), 0.0).rgb;
	// From above, the clouds reflect the direct light instead of blocking it.
	float direct_weight =
		mix(0.14 * (1.0 - sky.cloud_cover), 0.14 + 0.4 * sqrt(sky.cloud_cover), 1.0 - sky.overhead_fraction);
	float metered = compute_luminance(0.6 * ambient + 1.5 * forward_radiance +
					  direct_weight * direct_irradiance * sqrt(max(sky.key.direction.y, 0.0)));
	metered = max(metered, 1e-6);
	// Adaptation to darkness is partial, as in human vision.
	float adaptation = mix(0.085, 1.0, smoothstep(-4.0, 15.0, log2(metered / sky.lux_scale)));
	sky_uniforms.light = Light(sky.key.direction, direct_irradiance, ambient, 2.15 * adaptation / metered);
}
