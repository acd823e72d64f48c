#include "bubbles.h"

static constexpr double max_amplitude = 0.3;
static constexpr double lifetime = 6.5;       /* in time constants, by which a bubble is 56 dB down */
static constexpr double min_decay_per_s = 28; /* bounds the lifetime of the largest */
static constexpr int chirp_group_count = 24;  /* between steps of the pitch */

static void start_bubble(struct bubbles *bubbles, const struct band_power *band, double center_hz, double energy,
			 uint32_t seed, int frame_count)
{
	double power = band->bubble_left + band->bubble_right;
	double frequency_hz = center_hz * exp2(hash_to_unit_float(seed) - 0.55);
	double decay_per_s =
		fmax((0.043 * frequency_hz + 0.0014 * pow(frequency_hz, 1.5)) * band->damping_moment / power,
		     min_decay_per_s);
	/* Amplitudes are exponentially distributed, so a few stand out. A tone's energy is amplitude² / (4 decay). */
	double amplitude = fmin(-sqrt(2 * decay_per_s * energy) * log(1 - hash_to_unit_float(seed + 1)), max_amplitude);
	double right = saturate(band->bubble_right / power + 0.8 * (hash_to_unit_float(seed + 2) - 0.5));
	bubbles->items[bubbles->count++] = (struct bubble){
		.real = (float)amplitude,
		.step_rad = (float)(TAU * frequency_hz / OCEAN_AUDIO_RATE),
		.attenuation = (float)exp(-decay_per_s / OCEAN_AUDIO_RATE),
		.gains = {(float)sqrt(1 - right), (float)sqrt(right)},
		.delay_count = (int)(hash_to_unit_float(seed + 3) * frame_count / GROUP_FRAME_COUNT),
		.remaining_count = (int)(lifetime * OCEAN_AUDIO_RATE / (GROUP_FRAME_COUNT * decay_per_s)),
	};
}

static void start_bubbles(struct bubbles *bubbles, const struct spectrum *spectrum, double gain, uint32_t seed,
			  int frame_count)
{
	for (int i = 0; i < BAND_COUNT; i++) {
		const struct band_power *band = &spectrum->bands[i];
		double power = band->bubble_left + band->bubble_right;
		if (power < 1e-11)
			continue;
		double rate_per_s = band->rate_moment / power * pow(band_centers_hz[i] / 1000, 0.6);
		/* A Poisson process, by its exponential intervals. */
		double expected_count = rate_per_s * frame_count / OCEAN_AUDIO_RATE;
		for (uint32_t bubble_seed = hash_uint(seed + (uint32_t)i);
		     (expected_count += log(1 - hash_to_unit_float(bubble_seed + 4))) > 0 &&
		     bubbles->count < MAX_BUBBLES;
		     bubble_seed = hash_uint(bubble_seed))
			start_bubble(bubbles, band, band_centers_hz[i], square(gain) * power / rate_per_s, bubble_seed,
				     frame_count);
	}
}

/* Adds `group_count` groups of frames at a constant pitch. Each sample of a group has its own phasor, so they
 * vectorize. */
static void add_tone(struct bubble *bubble, float *samples, int group_count)
{
	float cosine = bubble->attenuation * cosf(bubble->step_rad),
	      sine = bubble->attenuation * sinf(bubble->step_rad);
	float reals[GROUP_FRAME_COUNT], imaginaries[GROUP_FRAME_COUNT], group_cosine = 1, group_sine = 0;
	for (int i = 0; i < GROUP_FRAME_COUNT; i++) {
		reals[i] = group_cosine * bubble->real - group_sine * bubble->imaginary;
		imaginaries[i] = group_sine * bubble->real + group_cosine * bubble->imaginary;
		float rotated = cosine * group_cosine - sine * group_sine;
		group_sine = sine * group_cosine + cosine * group_sine;
		group_cosine = rotated;
	}
	const float left = bubble->gains[0], right = bubble->gains[1];
	for (int group = 0; group < group_count; group++, samples += 2 * GROUP_FRAME_COUNT) {
		for (int i = 0; i < GROUP_FRAME_COUNT; i++) {
			samples[2 * i] += left * imaginaries[i];
			samples[2 * i + 1] += right * imaginaries[i];
			float rotated = group_cosine * reals[i] - group_sine * imaginaries[i];
			imaginaries[i] = group_sine * reals[i] + group_cosine * imaginaries[i];
			reals[i] = rotated;
		}
	}
	bubble->real = reals[0];
	bubble->imaginary = imaginaries[0];
}

static int get_min(int a, int b)
{
	return a < b ? a : b;
}

static void play_bubble(struct bubble *bubble, float (*frames)[2], int tick_group_count)
{
	for (int group = bubble->delay_count; group < tick_group_count && bubble->remaining_count > 0;) {
		int count = get_min(chirp_group_count, get_min(tick_group_count - group, bubble->remaining_count));
		add_tone(bubble, frames[GROUP_FRAME_COUNT * group], count);
		bubble->step_rad = fminf(
			bubble->step_rad * (1 + 0.07f * (float)(GROUP_FRAME_COUNT * count) * (1 - bubble->attenuation)),
			2.6f);
		group += count;
		bubble->remaining_count -= count;
	}
	bubble->delay_count = 0;
}

void bubbles_render(struct bubbles *bubbles, const struct spectrum *spectrum, double gain, uint32_t seed,
		    float (*frames)[2], int frame_count)
{
	start_bubbles(bubbles, spectrum, gain, seed, frame_count);
	int kept_count = 0;
	for (int i = 0; i < bubbles->count; i++) {
		play_bubble(&bubbles->items[i], frames, (frame_count + GROUP_FRAME_COUNT - 1) / GROUP_FRAME_COUNT);
		if (bubbles->items[i].remaining_count > 0)
			bubbles->items[kept_count++] = bubbles->items[i];
	}
	bubbles->count = kept_count;
}
