// An animal's horizontal path: four circular motions at unrelated rates. The first is faster than the others together,
// so the animal never stops, and the distance that it covers has a closed form.

struct Path {
	vec4 angles_rad, rates_rad_s, speeds_mps;
};

// The path stays within `radius_m` of its centre. `meander` is from 0 to 1.
Path get_path(float speed_mps, float radius_m, float meander, uint seed)
{
	vec4 random = unpackUnorm4x8(hash_uint(seed));
	vec4 speed_ratios = vec4(1.0, 0.28 * meander, 0.16 * meander, 0.12);
	vec4 ratios = vec4(1.0, -2.0, 4.0, -0.2) * (1.0 + vec4(0.0, 0.3, 0.3, 0.3) * random);
	float rate_rad_s = dot(speed_ratios, 1.0 / abs(ratios)) * speed_mps / radius_m * (random.x < 0.5 ? -1.0 : 1.0);
	Path path;
	path.speeds_mps = speed_mps * speed_ratios;
	unrolled_for (int i = 0; i < 4; i++) {
		Oscillator oscillator = get_oscillator(rate_rad_s * ratios[i], seed + uint(i));
		path.angles_rad[i] = oscillator.angle_rad;
		path.rates_rad_s[i] = oscillator.rate_rad_s;
	}
	return path;
}

vec2 evaluate_path_position(Path path, float delay_s)
{
	vec4 angles_rad = path.angles_rad - path.rates_rad_s * delay_s, radii_m = path.speeds_mps / path.rates_rad_s;
	return vec2(dot(radii_m, sin(angles_rad)), -dot(radii_m, cos(angles_rad)));
}

vec2 evaluate_path_velocity(Path path, float delay_s)
{
	vec4 angles_rad = path.angles_rad - path.rates_rad_s * delay_s;
	return vec2(dot(path.speeds_mps, cos(angles_rad)), dot(path.speeds_mps, sin(angles_rad)));
}

float get_mean_speed_mps(Path path)
{
	return path.speeds_mps.x + 0.25 * dot(path.speeds_mps.yzw, path.speeds_mps.yzw) / path.speeds_mps.x;
}

// Returns (the distance covered, the angle turned), less their mean rates, to first order in the smaller motions.
vec2 evaluate_path_excess(Path path, float delay_s)
{
	vec4 angles_rad = path.angles_rad - path.rates_rad_s * delay_s;
	vec3 sines = sin(angles_rad.yzw - angles_rad.x), relative_rates = path.rates_rad_s.yzw - path.rates_rad_s.x;
	return vec2(dot(path.speeds_mps.yzw * sines, relative_rates / (relative_rates * relative_rates + 1e-9)),
		    dot(path.speeds_mps.yzw, sines) / path.speeds_mps.x);
}
