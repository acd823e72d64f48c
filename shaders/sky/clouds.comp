#version 460
#extension GL_GOOGLE_include_directive : require

// Shades one slice of a cloud keyframe: inscattered radiance in RGB and transmittance in alpha. Radiance is stored
// relative to the clear sky's, so that it follows the sun between keyframes.
#include "cloud_keyframe.glsl"

#include "cloud_lighting.glsl"

#include "haze.glsl"
#include "high_clouds.glsl"

// The sky visibility of a cloud's surface, from how deep in the cloud the points above it and beside it are.
float estimate_sky_visibility(vec3 position, vec3 direction)
{
	float depth_m = 0.0;
	unrolled_for (int i = 0; i < 2; i++) {
		vec3 probe = position + (vec3(0.0, 1.0, 0.0) - 0.7 * direction) * (i == 0 ? 70.0 : 240.0);
		depth_m += estimate_cloud_distance_m(probe, sample_weather_map(probe), 2 - i, false) / float(1 + 2 * i);
	}
	return 0.95 - 0.7 * depth_m / (abs(depth_m) + 160.0);
}

vec4 shade_cumulus(MarchState state, vec3 direction, vec3 clear_radiance)
{
	if (state.opacity == 0.0)
		return NO_CLOUD;
	float opacity = min(state.opacity / OPAQUE_THRESHOLD, 1.0), overcast = sky.overhead_overcast;
	vec3 position = compute_cloud_position(direction, state.distance_m);
	float height_m = max(position.y, 0.0);
	// Light from the neighbouring clouds greys the skylight.
	vec3 skylight = sample_skylight(direction);
	skylight = mix(skylight, vec3(compute_luminance(skylight)), 0.2 + 0.6 * sky.cloud_cover) *
		   estimate_sky_visibility(position, direction);
	vec3 radiance = compute_key_illuminance(direction, state.distance_m,
						mix(height_m, sky.cloud_base_m + sky.cloud_thickness_m, overcast)) *
				mix(vec3(1.0), OVERCAST_TINT * evaluate_overcast_distribution(direction), overcast) *
				state.scattering +
			skylight * (0.7 + 0.4 * compute_height_fraction(height_m)) * mix(1.0, 0.3, overcast);
	return apply_cloud_aerial_perspective(vec4(opacity * radiance, 1.0 - opacity), clear_radiance, height_m,
					      state.distance_m);
}

void main()
{
	ivec2 texel = get_invocation_texel();
	if (any(greaterThanEqual(texel, imageSize(clouds))))
		return;
	vec3 sky_direction = get_texel_direction(texel), direction = apply_horizon_dip(sky_direction);
	vec3 clear_radiance =
		textureLod(sky_view_lut, get_panorama_uv(vec3(direction.x, abs(sky_direction.y), direction.z)), 0.0)
			.rgb;
	bool is_sky = sky_direction.y > 0.0;
	vec4 combined = NO_CLOUD;
	if (is_sky && sky.cirrus > 0.0 && sky.overhead_overcast < 1.0)
		combined = mix(composite_clouds(shade_altocumulus(direction, clear_radiance),
						shade_cirrus(direction, clear_radiance,
							     compute_interleaved_gradient_noise(texel))),
			       NO_CLOUD, sky.overhead_overcast);
	MarchState cumulus = sky.cloud_cover > 0.0 ? load_march_state(texel) : MarchState(0.0, 0.0, 0.0, 0.0);
	combined = composite_clouds(shade_cumulus(cumulus, direction, clear_radiance), combined);
	// Before the haze banks, which have another colour than the airlight that this removes.
	if (sky.cloud_cover > 0.0 && sky.eye_height_m <= sky.cloud_base_m)
		combined.rgb -= min(compute_shadowed_airlight(direction, clear_radiance, cumulus),
				    0.7 * (combined.rgb + combined.a * clear_radiance));
	if (is_sky && direction.y < 0.12) {
		float foreground = cumulus.opacity * exp(-square(min(cumulus.distance_m / 28000.0, 6.0)));
		combined = composite_clouds(mix(shade_haze_banks(direction, clear_radiance), NO_CLOUD, foreground),
					    combined);
	}
	if (sky.cloud_cover > 0.0 && is_sky && sky.rain_per_m > 0.0)
		combined = mix(combined, vec4(0.35 * clear_radiance, 0.0), compute_rain_curtain_opacity(direction));
	// At full overcast the sky-view LUT is already grey, but the sun and stars must be occluded.
	float overcast_weight = is_sky ? square(sky.overhead_overcast) : 0.0;
	imageStore(clouds, texel,
		   vec4(min(combined.rgb / max(clear_radiance, 1e-5), 6e4) + overcast_weight * combined.a,
			combined.a * (1.0 - overcast_weight)));
}
