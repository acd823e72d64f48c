// Microfacet reflection from the sea. Sub-pixel slopes follow a Gaussian distribution.
#include "fresnel.h"

#include "waves/noise_textures.glsl"

struct Microfacets {
	vec3 to_eye;
	vec2 horizontal_direction; // of the view ray
	vec2 slope;                // mean
	vec2 variance;             // along and across the wind
	float slope_deviation;     // standard deviation along horizontal_direction
	float projected_area;      // of the mean facet, towards the eye
	float slope_bias;
};

Microfacets compute_microfacets(Surface surface, PrimaryHit hit)
{
	Microfacets microfacets;
	vec3 ray = hit.ray;
	microfacets.to_eye = -ray;
	microfacets.horizontal_direction = hit.horizontal_direction;
	microfacets.slope = compute_displaced_slope(surface);
	// The sun's angular radius keeps the highlight finite on a perfect mirror.
	microfacets.variance = surface.slope_variance * vec2(0.57, 0.43) + square(0.25 * SUN_RADIUS_RAD);
	vec2 wind_space_direction = rotate_to_wind_space(microfacets.horizontal_direction);
	microfacets.slope_deviation =
		sqrt(dot(microfacets.variance, wind_space_direction * wind_space_direction) + 1e-9);
	microfacets.projected_area = dot(microfacets.slope, ray.xz) - ray.y;
	// Normal-mapped ripples displace no geometry, so their visible slope needs a bias towards the eye.
	microfacets.slope_bias = 0.33 * surface.resolved_variance * derived.inverse_slope_deviation /
				 (1.0 + abs(ray.y) * derived.inverse_slope_deviation);
	return microfacets;
}

vec3 convert_slope_to_normal(vec2 slope)
{
	return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// Sky reflected by the visible facets, whose mean slope tilts towards the eye. Alpha is their mean reflectance.
vec4 compute_sky_reflection(Microfacets microfacets)
{
	float t = microfacets.projected_area / microfacets.slope_deviation, facing = max(t, 0.0);
	float visible_slope =
		1.35 * microfacets.slope_deviation * (0.784 * (sqrt(facing * facing + 2.55) - facing) - min(t, 0.0)) +
		microfacets.slope_bias;
	float deviation = microfacets.slope_deviation * clamp(0.66 + 0.17 * t, 0.5, 1.0),
	      blur_texels = deviation * 220.0;

	// Two-point quadrature at one standard deviation from the mean. Both rays have nearly the same bearing.
	vec4 sum = vec4(0.0);
	vec3 reflected;
	float bearing;
	unrolled_for (int side = -1; side <= 1; side += 2) {
		vec2 slope = microfacets.slope +
			     microfacets.horizontal_direction * (visible_slope + float(side) * deviation);
		float normal_y = inversesqrt(1.0 + slope.x * slope.x + slope.y * slope.y);
		float cosine = saturate(normal_y * (microfacets.to_eye.y - slope.x * microfacets.to_eye.x -
						    slope.y * microfacets.to_eye.z));
		reflected = 2.0 * cosine * normal_y * vec3(-slope.x, 1.0, -slope.y) - microfacets.to_eye;
		if (side < 0)
			bearing = compute_bearing_turns(reflected.xz);
		// A grazing reflected ray meets the next wave, which reflects most of it again.
		float visibility = 0.7 + 0.3 * saturate(0.55 + 0.6 * reflected.y * derived.inverse_slope_deviation);
		vec3 radiance = sample_environment_map(vec2(bearing, get_panorama_v(abs(reflected.y))),
						       floor(log2(blur_texels) + (0.5 + 0.25 * float(side))));
		float reflectance = 0.5 * approximate_water_reflectance(cosine);
		sum += vec4(reflectance * visibility * radiance, reflectance);
	}
	// Calm water resolves more detail than the environment map holds.
	if (sea.wind_mps < 3.0 && blur_texels < 1.5)
		sum.rgb = mix(
			sum.rgb,
			sum.a * sample_sky_with_clouds(vec3(reflected.x, abs(reflected.y), reflected.z), frame.clouds)
					.rgb,
			saturate(1.5 - blur_texels) * saturate(3.0 - sea.wind_mps));
	return sum;
}

// The slope of the facets that reflect `ray` towards the key light.
vec2 compute_specular_slope(vec3 ray)
{
	vec3 half_vector = light.direction - ray;
	return -half_vector.xz / max(half_vector.y, 1e-3);
}

bool is_in_glitter_path(vec3 ray)
{
	vec2 slope = compute_specular_slope(ray);
	return dot(slope, slope) * derived.inverse_glitter_variance < MAX_GLITTER_VARIANCES;
}

// Cox and Munk's sun glitter per unit of direct irradiance: the density of specular facets, with wave shadowing.
// Each pixel replaces up to `max_variance_fraction` of its sub-pixel slope variance by one random sample that varies a
// few times per second, which breaks the same energy into glints. They merge where a pixel covers many.
// The result is 0 outside the glitter path.
float compute_sun_glitter(Microfacets microfacets, PrimaryHit hit, ivec2 pixel, float max_variance_fraction)
{
	vec3 half_vector = microfacets.to_eye + light.direction;
	vec2 specular_slope = compute_specular_slope(hit.ray);
	float slope_squared = dot(specular_slope, specular_slope),
	      normalized_slope_squared = slope_squared * derived.inverse_glitter_variance;
	vec4 samples = textureLod(noise_textures,
				  vec3((floor(vec2(pixel) * derived.glints_per_pixel) + 0.5) / NOISE_TEXELS, 2.0), 0.0);
	float area_m2 = hit.footprint.width_m * hit.footprint.length_m;
	float variance_fraction = max_variance_fraction * saturate(area_m2 * 600.0) / (1.0 + 0.02 * area_m2),
	      inverse_residual = 1.0 / (1.0 - variance_fraction);
	vec2 random_slope = samples.xy * frame.glint_rotation.x + samples.zw * frame.glint_rotation.y,
	     inverse_deviation = inversesqrt(microfacets.variance);
	vec2 slope_error = rotate_to_wind_space(specular_slope - microfacets.slope) * inverse_deviation -
			   random_slope * sqrt(variance_fraction);
	float density = exp(-0.5 * min(dot(slope_error, slope_error) * inverse_residual, 160.0)) * inverse_deviation.x *
			inverse_deviation.y * inverse_residual / TAU;

	float projected_area =
		max(compute_rectified_mean(microfacets.projected_area, microfacets.slope_deviation), 0.02);
	// Lens bloom from the whole glitter path.
	density += 0.012 * frame.bloom * derived.inverse_glitter_variance * exp(-0.8 * normalized_slope_squared) *
		   saturate(8.0 * projected_area);
	return approximate_water_reflectance(0.5 * length(half_vector)) * density * square(1.0 + slope_squared) *
	       derived.wave_shadowing * saturate(0.5 * (MAX_GLITTER_VARIANCES - normalized_slope_squared)) /
	       (4.0 * projected_area);
}
