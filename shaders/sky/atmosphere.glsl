// Atmosphere model: molecules, marine aerosol and ozone over a spherical sea. Positions are from the Earth's centre.
#include "panorama.glsl"

#include "lighting.glsl"

const float ATMOSPHERE_TOP_M = 80000.0;
const vec3 RAYLEIGH_PER_M = vec3(6.1e-6, 13.1e-6, 29.5e-6);
const float RAYLEIGH_HEIGHT_M = 8000.0;
const vec3 HAZE_TINT = vec3(0.93, 1.0, 1.1);
const float HAZE_HEIGHT_M = 1000.0, HAZE_ALBEDO = 0.97;
const vec3 OZONE_PER_M = vec3(1.75e-6, 1.4e-6, 0.06e-6);
const vec2 OZONE_LAYER_M = vec2(14000.0, 36000.0);
const float MIST_HEIGHT_M = 45.0;
const float SEA_ALBEDO = 0.07;
const vec3 OVERCAST_TINT = vec3(0.8, 0.94, 1.14); // includes blue skylight on the cloud layer

float haze_per_m = sky.haze_per_m;

// Half the chord that a ray from `height_m` cuts from the sphere at height `shell_m`. Zero if it misses.
float compute_half_chord_m(float height_m, float cos_zenith, float shell_m)
{
	float radius_m = EARTH_RADIUS_M + height_m;
	return sqrt(
		max(square(radius_m * cos_zenith) + (shell_m - height_m) * (radius_m + EARTH_RADIUS_M + shell_m), 0.0));
}

// Length of the part of that ray below `shell_m`.
float compute_shell_path_m(float height_m, float cos_zenith, float shell_m)
{
	float chord_center_m = -(EARTH_RADIUS_M + height_m) * cos_zenith,
	      half_chord_m = compute_half_chord_m(height_m, cos_zenith, shell_m);
	return max(chord_center_m + half_chord_m, 0.0) - max(chord_center_m - half_chord_m, 0.0);
}

// Column of an exponential layer from `height_m` to space, in metres at sea-level density (Chapman function).
float compute_chapman_column_m(float height_m, float cos_zenith, float scale_m)
{
	float radius_m = EARTH_RADIUS_M + height_m, horizontal_airmass = sqrt(0.5 * PI * radius_m / scale_m);
	float scaled_cosine = horizontal_airmass * abs(cos_zenith);
	float upward_column = exp(-height_m / scale_m) * horizontal_airmass /
			      (0.655 * scaled_cosine + sqrt(1.0 + 0.119 * scaled_cosine * scaled_cosine));
	if (cos_zenith >= 0.0)
		return scale_m * upward_column;
	float min_height_m = radius_m * sqrt(max(1.0 - cos_zenith * cos_zenith, 0.0)) - EARTH_RADIUS_M;
	return scale_m * (2.0 * horizontal_airmass * exp(-max(min_height_m, 0.0) / scale_m) - upward_column);
}

// Transmittance from a distant light to `height_m`, including occlusion of its disc by the Earth.
vec3 compute_atmosphere_transmittance(float height_m, float cos_zenith)
{
	float horizon = -sqrt(2.0 * max(height_m, 0.0) / EARTH_RADIUS_M);
	float disc_visibility = smoothstep(-SUN_RADIUS_RAD, SUN_RADIUS_RAD, cos_zenith - horizon);
	cos_zenith = max(cos_zenith, horizon);
	float ozone_m = compute_shell_path_m(height_m, cos_zenith, OZONE_LAYER_M.y) -
			compute_shell_path_m(height_m, cos_zenith, OZONE_LAYER_M.x);
	return disc_visibility *
	       exp(-RAYLEIGH_PER_M * compute_chapman_column_m(height_m, cos_zenith, RAYLEIGH_HEIGHT_M) -
		   HAZE_TINT * haze_per_m * compute_chapman_column_m(height_m, cos_zenith, HAZE_HEIGHT_M) -
		   OZONE_PER_M * ozone_m);
}

struct AtmosphereSample {
	vec3 rayleigh_scattering, mie_scattering, extinction; // per metre
};

AtmosphereSample sample_atmosphere(float height_m)
{
	vec3 rayleigh = RAYLEIGH_PER_M * exp(-height_m / RAYLEIGH_HEIGHT_M);
	vec3 mie = HAZE_TINT * haze_per_m * exp(-height_m / HAZE_HEIGHT_M);
	float ozone = step(OZONE_LAYER_M.x, height_m) * step(height_m, OZONE_LAYER_M.y);
	return AtmosphereSample(rayleigh, mie * HAZE_ALBEDO, rayleigh + mie + OZONE_PER_M * ozone + 1e-9);
}

float evaluate_henyey_greenstein(float cosine, float asymmetry)
{
	float denominator = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
	return (1.0 - asymmetry * asymmetry) / (4.0 * PI) * inversesqrt(denominator * denominator * denominator);
}

// The LUT is indexed by light elevation, with the finest resolution in twilight, and by height.
vec2 get_multiscattering_uv(float height_m, float cos_zenith)
{
	return vec2(0.5 + 0.5 * sign(cos_zenith) * sqrt(abs(cos_zenith)), sqrt(max(height_m, 0.0) / ATMOSPHERE_TOP_M));
}

// The mean extinction between sea level and `height_m`.
vec3 compute_mean_extinction_per_m(float height_m)
{
	vec3 density_ratio = 1.0 / (1.0 + 0.6 * height_m / vec3(RAYLEIGH_HEIGHT_M, HAZE_HEIGHT_M, MIST_HEIGHT_M));
	return RAYLEIGH_PER_M * density_ratio.x + HAZE_TINT * haze_per_m * density_ratio.y +
	       sky.mist_per_m * density_ratio.z + sky.rain_per_m * sky.cloud_base_m / max(height_m, sky.cloud_base_m);
}

// Through the mist and the rain, from sea level to the sky.
float compute_weather_transmittance(float cos_zenith)
{
	cos_zenith = max(cos_zenith, 0.0);
	return exp(-sky.mist_per_m * compute_chapman_column_m(0.0, cos_zenith, MIST_HEIGHT_M) -
		   sky.rain_per_m * compute_shell_path_m(0.0, cos_zenith, sky.cloud_base_m));
}

// Fraction of the key light that enters a horizontal cloud layer. Its uneven top intercepts some even at sunset.
float compute_overcast_incidence()
{
	return 0.06 + 0.94 * max(sky.key.direction.y, 0.0);
}

// An overcast sky is brightest at the zenith and towards the key light.
float evaluate_overcast_distribution(vec3 direction)
{
	return (0.72 + 0.7 * direction.y) * (1.0 + 0.38 * sky.key_directionality * dot(direction, sky.key.direction));
}

// 1 when the key light is so low that it passes through distant clouds instead of the overhead ones.
float compute_low_elevation_weight()
{
	return 1.0 - smoothstep(0.15, 0.35, sky.key.direction.y);
}

// Blends a local cloud transmittance towards its mean by sky.shadow_blur.
float blur_cloud_shadow(float transmittance)
{
	return mix(transmittance, (1.0 - sky.cloud_cover) * (1.0 - sky.overcast), sky.shadow_blur);
}
