#include "noise_bank.h"

#include <string.h>

/* Stagger tuning that gives a fourth-order Butterworth response one octave wide. */
static constexpr double stagger_ratio = 1.286;
static constexpr double quality_factor = 2.06;
static constexpr float min_gain = 1e-12f; /* keeps the filters out of subnormal numbers */

static inline float filter_sample(const struct filter_stage *stage, float integrators[2][NOISE_LANE_COUNT], int lane,
				  float input)
{
	float difference = input - integrators[1][lane];
	float band = stage->a1[lane] * integrators[0][lane] + stage->a2[lane] * difference;
	float low = integrators[1][lane] + stage->a2[lane] * integrators[0][lane] + stage->a3[lane] * difference;
	integrators[0][lane] = 2 * band - integrators[0][lane];
	integrators[1][lane] = 2 * low - integrators[1][lane];
	return band;
}

static inline float filter_band(const struct noise_bank *bank, float integrators[2][2][NOISE_LANE_COUNT], int lane,
				float input)
{
	return filter_sample(&bank->stages[1], integrators[1], lane,
			     filter_sample(&bank->stages[0], integrators[0], lane, input));
}

void noise_bank_init(struct noise_bank *bank)
{
	*bank = (struct noise_bank){};
	for (int lane = 0; lane < BAND_COUNT; lane++) {
		for (int i = 0; i < 2; i++) {
			double g = tan(PI * band_centers_hz[lane] * (i ? stagger_ratio : 1 / stagger_ratio) /
				       OCEAN_AUDIO_RATE);
			double a1 = 1 / (1 + g * (g + 1 / quality_factor));
			bank->stages[i].a1[lane] = (float)a1;
			bank->stages[i].a2[lane] = (float)(g * a1);
			bank->stages[i].a3[lane] = (float)(g * g * a1);
		}
		float integrators[2][2][NOISE_LANE_COUNT] = {};
		double energy = 0;
		for (int i = 0; i < 10 * OCEAN_AUDIO_RATE / (int)band_centers_hz[lane]; i++)
			energy += square(filter_band(bank, integrators, lane, i == 0));
		/* The noise is uniform over the 32-bit integers. */
		bank->normalization[lane] = (float)(sqrt(3 / energy) / 0x1p31);
	}
}

static inline float generate_noise(uint32_t *state)
{
	*state ^= *state << 13;
	*state ^= *state >> 17;
	*state ^= *state << 5;
	return (float)(int32_t)*state;
}

void noise_bank_render(struct noise_bank *bank, const struct spectrum *spectrum, double gain, uint32_t seed,
		       float (*frames)[2], int frame_count)
{
	struct noise_state state = bank->state;
	float steps[3][NOISE_LANE_COUNT] = {};
	uint32_t generators[2][NOISE_LANE_COUNT];
	for (int lane = 0; lane < NOISE_LANE_COUNT; lane++)
		for (int i = 0; i < 2; i++)
			generators[i][lane] = hash_uint(seed + (uint32_t)(2 * lane + i)) | 1;
	for (int lane = 0; lane < BAND_COUNT; lane++) {
		/* The covariance's Cholesky factor. */
		const struct band_power *band = &spectrum->bands[lane];
		double left = sqrt(band->left), shared = band->shared / (left + 1e-30);
		const double factors[3] = {left, shared, sqrt(fmax(band->right - square(shared), 0))};
		for (int i = 0; i < 3; i++) {
			bank->state.gains[i][lane] =
				((float)(gain * factors[i]) + min_gain) * bank->normalization[lane];
			steps[i][lane] = (bank->state.gains[i][lane] - state.gains[i][lane]) / (float)frame_count;
		}
	}
	for (int frame = 0; frame < frame_count; frame++) {
		float outputs[2][NOISE_LANE_COUNT], time = (float)frame;
		for (int lane = 0; lane < NOISE_LANE_COUNT; lane++) {
			float first = generate_noise(&generators[0][lane]),
			      second = generate_noise(&generators[1][lane]);
			outputs[0][lane] = filter_band(bank, state.integrators[0], lane,
						       (state.gains[0][lane] + time * steps[0][lane]) * first);
			outputs[1][lane] = filter_band(bank, state.integrators[1], lane,
						       (state.gains[1][lane] + time * steps[1][lane]) * first +
							       (state.gains[2][lane] + time * steps[2][lane]) * second);
		}
		for (int channel = 0; channel < 2; channel++) {
			float sum = 0;
			for (int lane = 0; lane < BAND_COUNT; lane++)
				sum += outputs[channel][lane];
			frames[frame][channel] = sum;
		}
	}
	memcpy(bank->state.integrators, state.integrators, sizeof(state.integrators));
}
