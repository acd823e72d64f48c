#version 460
#extension GL_GOOGLE_include_directive : require

// Second- and higher-order scattering, assumed isotropic (Hillaire, 2020). One work group per texel.
#include "atmosphere.glsl"

const int RAY_COUNT = 64, STEP_COUNT = 20;
layout(local_size_x = RAY_COUNT) in;
layout(PASS_SET) uniform writeonly image2DArray multiscattering_lut;
PUSH(int); // haze level index

shared vec3 second_order[RAY_COUNT], transfer_factors[RAY_COUNT];

void main()
{
	haze_per_m = compute_haze_extinction_per_m(float(push) / float(MULTISCATTERING_LEVELS - 1));
	int ray = int(gl_LocalInvocationID.x);
	vec2 uv = (vec2(gl_WorkGroupID.xy) + 0.5) / vec2(gl_NumWorkGroups.xy);
	float light_cos_zenith = (2.0 * uv.x - 1.0) * abs(2.0 * uv.x - 1.0), height_m = square(uv.y) * ATMOSPHERE_TOP_M;
	vec3 light = vec3(sqrt(1.0 - light_cos_zenith * light_cos_zenith), light_cos_zenith, 0.0);

	float cos_zenith = 1.0 - 2.0 * (float(ray) + 0.5) / float(RAY_COUNT),
	      azimuth = TAU * fract(0.618034 * float(ray)) - PI;
	vec3 direction = vec3(sqrt(1.0 - cos_zenith * cos_zenith) * vec2(cos(azimuth), sin(azimuth)), cos_zenith).xzy;
	float to_sea_m = compute_half_chord_m(height_m, cos_zenith, 0.0);
	bool is_sea_hit = cos_zenith < 0.0 && to_sea_m > 0.0;
	float length_m = is_sea_hit ? -(EARTH_RADIUS_M + height_m) * cos_zenith - to_sea_m
				    : compute_shell_path_m(height_m, cos_zenith, ATMOSPHERE_TOP_M);

	vec3 start = vec3(0.0, EARTH_RADIUS_M + height_m, 0.0), transmittance = vec3(1.0), sum = vec3(0.0),
	     transfer = vec3(0.0);
	for (int i = 0; i < STEP_COUNT; i++) {
		vec3 position = start + direction * length_m * square((float(i) + 0.5) / float(STEP_COUNT));
		float sample_height_m = max(length(position) - EARTH_RADIUS_M, 0.0);
		AtmosphereSample medium = sample_atmosphere(sample_height_m);
		vec3 step_transmittance =
			exp(-medium.extinction * length_m * float(2 * i + 1) / float(STEP_COUNT * STEP_COUNT));
		vec3 scattered = transmittance * (1.0 - step_transmittance) *
				 (medium.rayleigh_scattering + medium.mie_scattering) / medium.extinction;
		sum += scattered * compute_atmosphere_transmittance(sample_height_m, dot(normalize(position), light)) /
		       (4.0 * PI);
		transfer += scattered;
		transmittance *= step_transmittance;
	}
	if (is_sea_hit)
		sum += transmittance * compute_atmosphere_transmittance(0.0, light_cos_zenith) *
		       max(light_cos_zenith, 0.0) * SEA_ALBEDO / PI;
	second_order[ray] = sum;
	transfer_factors[ray] = transfer;
	barrier();
	if (ray != 0)
		return;
	for (int i = 1; i < RAY_COUNT; i++) {
		sum += second_order[i];
		transfer += transfer_factors[i];
	}
	// Stored as a logarithm, which varies smoothly through twilight.
	imageStore(multiscattering_lut, ivec3(gl_WorkGroupID.xy, push),
		   vec4(log2(max(sum / (float(RAY_COUNT) - transfer), 1e-12)), 0.0));
}
