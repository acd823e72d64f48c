// Rain on the surface: rings where a pixel resolves them, and roughness where it does not.

// Returns the slope of one grid of rings. Each cell has one drop per cycle, or none.
vec2 compute_ring_slope(vec2 point, float cell_m, uint seed)
{
	const float LIFETIME_S = 0.6, WAVENUMBER_PER_M = 150.0;
	vec2 cell = floor(point / cell_m);
	uint cell_bits = hash_uint(uint(int(cell.x)) + hash_uint(uint(int(cell.y)) + seed));
	float cycle_count = max(round(frame.rain.period_s / LIFETIME_S), 1.0);
	float cycles = frame.rain.phase * cycle_count + float(cell_bits & 255u) / 256.0, age = fract(cycles);
	vec4 random = unpackUnorm4x8(hash_uint(cell_bits + uint(cycles) % uint(cycle_count)));
	vec2 offset_m = point - (cell + 0.35 + 0.3 * random.xy) * cell_m;
	float radius_m = length(offset_m) + 1e-4, front_m = (0.2 + 0.13 * random.z) * cell_m * sqrt(age);
	float behind_m = front_m - radius_m;
	float envelope = smoothstep(-0.01, 0.01, behind_m) * exp(-max(behind_m, 0.0) * 25.0) * (1.0 - age) *
			 saturate(12.0 * age) * saturate(8.0 * (1.3 * sqrt(frame.rain.intensity) - random.w));
	return offset_m / radius_m * envelope * 0.6 * sin(WAVENUMBER_PER_M * behind_m);
}

// Rain damps short gravity waves, by mixing the top few centimetres. Returns a factor for their slope variance.
float compute_rain_damping()
{
	return 1.0 - 0.45 * frame.rain.intensity;
}

void add_rain_rings(inout Surface surface, vec2 point, Footprint footprint)
{
	float resolved_weight = saturate(1.5 - max(footprint.width_m, 0.35 * footprint.length_m) / 0.016);
	surface.slope_variance += 0.007 * frame.rain.intensity * (1.0 - 0.8 * square(resolved_weight));
	if (resolved_weight == 0.0)
		return;
	const vec2 HEADING = vec2(0.8, 0.6);
	vec2 rotated_slope = compute_ring_slope(rotate_to_heading(point, HEADING), 0.43, 2u);
	surface.slopes +=
		resolved_weight * (compute_ring_slope(point, 0.31, 1u) + compute_ring_slope(point + 7.0, 0.56, 3u) +
				   rotate_from_heading(rotated_slope, HEADING));
}
