// Common code of the passes that render a cloud keyframe.
#include "cloud_shape.glsl"

#include "cloud_window.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE / 2) in;
layout(PASS_SET, rgba16f) uniform restrict image2D clouds;

const float MAX_DISTANCE_M = 120000.0, OPAQUE_THRESHOLD = 0.98;

// Until the last pass, each texel stores its ray's state.
struct MarchState {
	float march_distance_m; // negative once the ray has terminated
	float opacity;
	float scattering, distance_m; // opacity-weighted means along the ray
};

const vec4 MARCH_STATE_SCALE = vec4(1024.0, 1.0, 1.0, 1024.0); // so that distances fit half floats

MarchState load_march_state(ivec2 texel)
{
	vec4 stored = imageLoad(clouds, texel) * MARCH_STATE_SCALE;
	return MarchState(stored.x, stored.y, stored.z, stored.w);
}

// Slices are interleaved to balance the expensive rows near the horizon.
ivec2 get_invocation_texel()
{
	ivec2 group = ivec2(int(gl_WorkGroupID.x) * push.slice_count + push.slice, gl_WorkGroupID.y);
	return group * ivec2(gl_WorkGroupSize.xy) + ivec2(gl_LocalInvocationID.xy);
}

// Relative to the horizon, as the sky is.
vec3 get_texel_direction(ivec2 texel)
{
	return get_cloud_direction(push.window, (vec2(texel) + 0.5) / vec2(imageSize(clouds)));
}

vec3 apply_horizon_dip(vec3 direction)
{
	return normalize(direction - vec3(0.0, sqrt(2.0 * sky.eye_height_m / EARTH_RADIUS_M), 0.0));
}

// Distances at which a ray enters and leaves the cumulus layer. They are equal if it misses.
vec2 intersect_cloud_layer(vec3 direction)
{
	float eye_m = sky.eye_height_m, lowest_m = -(EARTH_RADIUS_M + eye_m) * direction.y;
	float base_m = compute_half_chord_m(eye_m, direction.y, sky.cloud_base_m),
	      top_m = compute_half_chord_m(eye_m, direction.y, sky.cloud_base_m + sky.cloud_thickness_m);
	bool is_below = eye_m < sky.cloud_base_m;
	bool leaves_through_base = !is_below && lowest_m > 0.0 && base_m > 0.0;
	return clamp(lowest_m + vec2(is_below ? base_m : -top_m, leaves_through_base ? -base_m : top_m), 0.0,
		     MAX_DISTANCE_M);
}

float evaluate_forward_phase(vec3 direction)
{
	return evaluate_henyey_greenstein(dot(direction, sky.key.direction), 0.82);
}

vec3 compute_cloud_position(vec3 direction, float distance_m)
{
	vec3 position = direction * distance_m;
	position.y += sky.eye_height_m + dot(position.xz, position.xz) / (2.0 * EARTH_RADIUS_M);
	position.xz -= (sky.cloud_origin_tiles + push.drift_tiles) * WEATHER_TILE_M;
	return position;
}

// 0 at the cloud base, 1 where skylight is unoccluded.
float compute_height_fraction(float height_m)
{
	return saturate((height_m - sky.cloud_base_m) / min(sky.cloud_thickness_m, 700.0));
}

// Radiance per lux: single scattering, low-order multiple scattering and diffusion.
float compute_cloud_scattering(float optical_depth, float cosine, float forward_phase)
{
	float diffuse =
		mix((0.008 + 0.225 / (1.0 + 0.45 * optical_depth)) * (1.0 - 0.05 * cosine),
		    0.36 * compute_overcast_incidence() / (1.0 + 0.12 * optical_depth + 0.0004 * sky.cloud_thickness_m),
		    sky.overhead_overcast);
	return (forward_phase * exp(-optical_depth) +
		0.9 * evaluate_henyey_greenstein(cosine, 0.45) * exp(-0.25 * optical_depth)) *
		       (1.0 - 0.7 * sky.overhead_overcast) +
	       diffuse;
}

// Along the slant path to a low sun even sparse clouds would always hide it, so they are thinned by this weight.
float compute_sun_clearance_weight(vec3 direction)
{
	return exp(-min((1.0 - dot(direction, sky.key.direction)) * 320.0, 60.0)) * compute_low_elevation_weight() *
	       (1.0 - sky.overcast) * sky.key_directionality;
}

// Two fields larger than a weather map tile, which would otherwise repeat towards the horizon. They evolve but do not
// drift, so that clouds form and dissolve as they pass through them.
vec2 sample_regional_fields(vec3 direction, float distance_m, vec2 tile_m)
{
	vec2 uv = rotate_to_heading(direction.xz * distance_m, vec2(0.94, 0.34)) / tile_m;
	return rotate_to_heading(textureLod(weather_map, uv + 3.0 * sky.cloud_origin_tiles.yx, 0.0).zw,
				 evolution_heading);
}
