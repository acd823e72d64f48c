// The waves' orbital motion, and periodic motion on the sea's integer clock, so that it closes a loop and never loses
// precision.

struct Oscillator {
	float angle_rad, rate_rad_s;
};

// The rate is rounded away from 0, to a whole number of cycles in the clock's period.
Oscillator get_oscillator(float rate_rad_s, uint seed)
{
	float cycle_count = max(ceil(abs(rate_rad_s) * frame.clock_period_s / TAU), 1.0);
	float angle_rad = float(int(hash_uint(seed) + uint(cycle_count) * frame.clock)) * (TAU / 4294967296.0);
	return Oscillator(sign(rate_rad_s) * angle_rad, sign(rate_rad_s) * cycle_count * TAU / frame.clock_period_s);
}

// At `delay_s` before this frame.
float get_angle_rad(Oscillator oscillator, float delay_s)
{
	return oscillator.angle_rad - oscillator.rate_rad_s * delay_s;
}

// The waves' displacement of the water at a depth. Short waves do not reach as deep as long ones.
vec3 sample_orbital_displacement(vec2 point, float depth_m)
{
	return sample_sea_displacement(point, 0.4 + 0.22 * depth_m) * exp(-0.04 * depth_m);
}
