// Cloud density field. A position is (east, height above the sea, south) in the wind-advected weather map's frame.
#include "atmosphere.glsl"

layout(PASS_SET) uniform sampler2D weather_map;
layout(PASS_SET) uniform sampler3D detail_noise;
PUSH(CloudPush);

const float CLOUD_EXTINCTION_PER_M = 0.045;

// Weather map offset from the primary seed to the secondary seed.
vec2 secondary_offset_tiles = sky.cloud_origin_tiles - sky.secondary_origin_tiles;
float secondary_weight = sky.secondary_weight;
// Rotating the two cell fields into each other grows some clouds and dissolves others, at a constant cover.
vec2 evolution_heading = vec2(cos(TAU * push.evolution_phase - PI), sin(TAU *push.evolution_phase - PI));

// Each field has mean 0 and variance 1.
struct Weather {
	float coverage, thickness;
	float growth; // the rate of change of `coverage`
};

Weather sample_weather_map(vec3 position)
{
	// Wind shear tilts the towers.
	vec2 uv = (position.xz + vec2(0.3, 0.15) * (position.y - sky.cloud_base_m)) / WEATHER_TILE_M;
	vec4 texel = textureLod(weather_map, uv, 0.0);
	if (secondary_weight > 0.0)
		texel = sqrt(1.0 - secondary_weight) * texel +
			sqrt(secondary_weight) * textureLod(weather_map, uv + secondary_offset_tiles, 0.0);
	vec2 cells = rotate_to_heading(texel.zw, evolution_heading);
	return Weather(0.5 * texel.x + 0.866 * cells.x, 0.7 * (texel.x + texel.y), cells.y);
}

// Returns (billows, wisps). The noise rises by `cycle_count` tiles in one evolution period.
vec2 sample_detail_noise(vec3 position, float frequency, float cycle_count)
{
	vec3 uvw = position * (frequency / WEATHER_TILE_M) - vec3(0.0, cycle_count * push.evolution_phase, 0.0);
	return textureLod(detail_noise, uvw, 0.0).rg - 0.5;
}

vec2 sample_coarse_noise(vec3 position)
{
	// Domain warp; without it the noise would repeat in visible rows along the axes.
	vec2 warp_m = 800.0 * sin(fract(position.zx * (3.0 / WEATHER_TILE_M)) * TAU - PI);
	return sample_detail_noise(position + vec3(warp_m, 0.0).xzy, 13.0, 0.0);
}

// 1 where a cumulus rises and has crisp billows. 0 at its base, and in flat or decaying clouds, which have wisps.
float compute_convection_weight(float height_m, Weather weather)
{
	float height = (height_m - sky.cloud_base_m) / clamp(sky.cloud_thickness_m, 900.0, 1500.0);
	// Only the core of a wide cloud in a deep layer has the buoyancy to stay crisp.
	return smoothstep(0.1, 0.45, height + 0.13 * clamp(weather.growth, -2.0, 0.6)) *
	       smoothstep(0.15, 1.0, weather.coverage - sky.cloud_threshold) *
	       clamp(sky.cloud_thickness_m / 600.0 - 0.8, 0.25, 1.0);
}

// The cloud top as a fraction of the layer's thickness, before the noise. Negative in clear air.
float compute_top_fraction(Weather weather)
{
	float excess = 0.62 * (weather.coverage - sky.cloud_threshold);
	float top = excess > 0.0 ? 0.14 * min(6.0 * excess, 1.0) + 0.9 * excess * inversesqrt(0.8 + excess * excess)
				 : 1.3 * excess;
	// Most regions have shallow clouds, and a few have towers.
	float regional_height = 0.3 + 0.7 * smoothstep(-0.4, 1.9, weather.thickness);
	return top * mix(excess > 0.0 ? regional_height : 0.85, 0.55 + 0.15 * clamp(weather.thickness, -2.5, 2.0),
			 sky.overcast);
}

// Approximate signed distance, positive inside a cloud. `octave_count` is the number of detail noise scales. Without
// `has_early_exit`, which skips the noise in clear air, no texture read depends on another.
float estimate_cloud_distance_m(vec3 position, Weather weather, int octave_count, bool has_early_exit)
{
	float size_m = min(sky.cloud_thickness_m, 1500.0);
	float above_m = position.y - sky.cloud_base_m;
	float top_distance_m = 0.55 * size_m * (compute_top_fraction(weather) - above_m / sky.cloud_thickness_m);
	if (has_early_exit && top_distance_m < -0.3 * size_m)
		return 1.5 * top_distance_m + 0.3 * size_m;

	float convection = compute_convection_weight(position.y, weather);
	vec2 noise_weights = vec2(mix(0.1, 0.9, convection), mix(2.3, 0.35, convection));
	float coarse_noise_m = size_m * dot(sample_coarse_noise(position), vec2(0.1 + 0.2 * convection, 0.2));
	// Shear draws the finer detail out sideways, and the larger eddies distort it.
	position.x += 0.25 * above_m + 0.8 * coarse_noise_m;
	position.y = 1.2 * position.y + 0.6 * coarse_noise_m;
	float fine_noise_m = octave_count > 1
				     ? 0.1 * size_m * dot(sample_detail_noise(position.zyx, 41.0, 2.0), noise_weights)
				     : 0.0;
	if (octave_count > 2 && top_distance_m + coarse_noise_m + fine_noise_m > -0.045 * max(size_m, 1100.0))
		fine_noise_m += mix(0.05, 0.036, convection) * max(size_m, 1100.0) *
				clamp(0.9 + 0.4 * weather.growth, 0.3, 1.3) *
				dot(sample_detail_noise(position, 163.0, 6.0), noise_weights);
	// Cumulus has a flat base at the condensation level. An overcast base undulates.
	float base_m = 0.04 * size_m + sky.overcast * size_m * (0.16 - 0.035 * weather.thickness);
	return min(top_distance_m + coarse_noise_m + fine_noise_m,
		   mix(1.6, 0.7, sky.overcast) * (above_m - base_m) + mix(0.2, 0.5, sky.overcast) * coarse_noise_m +
			   mix(0.7, 0.6, sky.overcast) * fine_noise_m);
}

// `blur_m` widens edges that a texel or a march step would alias.
float compute_cloud_extinction_per_m(float inside_m, float convection, float blur_m)
{
	float edge_m = mix(mix(240.0, 20.0, sqrt(convection)), 90.0, sky.overhead_overcast);
	float density = saturate(inside_m / (edge_m + blur_m));
	return CLOUD_EXTINCTION_PER_M * mix(1.0, 0.45, sky.overcast) * density * sqrt(density);
}
