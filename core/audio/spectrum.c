#include "spectrum.h"

/* Of power, per metre of air at 20 °C and 70 % humidity (ISO 9613-1). */
static constexpr double absorption_per_m[BAND_COUNT] = {2e-5,   8e-5,   2.6e-4, 6.4e-4, 1.1e-3,
							2.1e-3, 5.3e-3, 1.8e-2, 5e-2};
/* A submerged ear is not modelled. This is the muffling that listeners expect. */
static constexpr double underwater_gains[BAND_COUNT] = {2.5, 2.5, 1.8, 0.7, 0.12, 0.02, 0.005, 0.002, 0.001};
static constexpr double air_to_water_gain = 0.02;

struct sound_path compute_sound_path(const struct listener *listener, vec3s position)
{
	vec3s offset_m = glms_vec3_sub(position, listener->position);
	double distance_m = glms_vec3_norm(offset_m);
	return (struct sound_path){distance_m, glms_vec3_dot(offset_m, listener->right) / (distance_m + 1)};
}

double compute_transmission(const struct listener *listener, double distance_m, int band, bool is_airborne)
{
	/* A rational fit to the exponential, with a longer tail. */
	double optical_depth = absorption_per_m[band] * distance_m;
	return mix(1, underwater_gains[band] * (is_airborne ? air_to_water_gain : 1), listener->underwater_weight) /
	       (1 + optical_depth * (1 + 0.5 * optical_depth));
}

void spectrum_add(struct spectrum *spectrum, const struct timbre *timbre, double power, struct sound_path path,
		  double coherence)
{
	if (!(power > 1e-12))
		return;
	double left = 0.5 * get_pan_gain(path, 0), right = 0.5 * get_pan_gain(path, 1),
	       shared = coherence * sqrt(left * right);
	for (int i = 0; i < BAND_COUNT; i++) {
		struct band_power *band = &spectrum->bands[i];
		double total = power * timbre->powers[i] *
			       compute_transmission(&spectrum->listener, path.distance_m, i, timbre->is_airborne);
		double bubbles = timbre->bubble_fraction * total, noise = total - bubbles;
		band->left += left * noise;
		band->right += right * noise;
		band->shared += shared * noise;
		band->bubble_left += left * bubbles;
		band->bubble_right += right * bubbles;
		band->rate_moment += bubbles * timbre->bubble_rate_per_s;
		band->damping_moment += bubbles * timbre->damping;
	}
}

double spectrum_get_loudness_power(const struct spectrum *spectrum)
{
	static constexpr double k_weights[BAND_COUNT] = {0.55, 0.85, 0.96, 1, 1.17, 2, 2.5, 2.5, 2.5};
	double power = 0;
	for (int i = 0; i < BAND_COUNT; i++) {
		const struct band_power *band = &spectrum->bands[i];
		power += k_weights[i] * (band->left + band->right + band->bubble_left + band->bubble_right);
	}
	return power;
}
