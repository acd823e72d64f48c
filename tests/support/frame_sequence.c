#include "frame_sequence.h"

#include <math.h>
#include <unistd.h>

struct ocean_settings *parse_scene_settings(const char *assignments)
{
	return parse_settings("%s %s", has_gpu() ? "" : "quality=low transition_s=2", assignments);
}

static void capture_frame(struct frame_sequence *sequence)
{
	ck_assert_int_lt(sequence->count, SEQUENCE_MAX_FRAMES);
	assert_ok(ocean_render(sequence->ocean, sequence->target, sequence->time_s, &error));
	const uint8_t *rgba = ocean_target_pixels(sequence->target);
	float (*blocks)[3] = memset(sequence->blocks[sequence->count++], 0, sizeof(sequence->blocks[0]));
	int block_size = sequence->scale * SEQUENCE_BLOCK_SIZE;
	for (int y = 0; y < sequence->scale * SEQUENCE_HEIGHT; y++)
		for (int x = 0; x < sequence->scale * SEQUENCE_WIDTH; x++, rgba += 4)
			for (int channel = 0; channel < 3; channel++)
				blocks[y / block_size * (SEQUENCE_WIDTH / SEQUENCE_BLOCK_SIZE) + x / block_size]
				      [channel] +=
					(float)(rgba[channel] * rgba[3]) / (float)(255 * block_size * block_size);
}

struct frame_sequence sequence_create_scaled(const struct ocean_settings *settings, double time_s, uint32_t scale)
{
	struct frame_sequence sequence = {
		.ocean = create_test_ocean(settings),
		.target = ocean_target_create(
			get_test_device(), &(struct ocean_target_desc){scale * SEQUENCE_WIDTH, scale * SEQUENCE_HEIGHT},
			&error),
		.scale = (int)scale,
		.time_s = time_s,
		.fps = has_gpu() ? 60 : 20,
		.blocks = allocate_scratch(SEQUENCE_MAX_FRAMES * sizeof(sequence.blocks[0])),
	};
	assert_ok(sequence.target);
	capture_frame(&sequence);
	return sequence;
}

struct frame_sequence sequence_create(const struct ocean_settings *settings, double time_s)
{
	return sequence_create_scaled(settings, time_s, 1);
}

void sequence_destroy(struct frame_sequence *sequence)
{
	ocean_target_destroy(sequence->target);
}

void sequence_restart(struct frame_sequence *sequence, const struct ocean_settings *settings)
{
	assert_ok(ocean_configure(sequence->ocean, settings, &error));
	do {
		sequence->count = 0;
		capture_frame(sequence);
	} while (ocean_stats(sequence->ocean).is_building);
}

void sequence_render(struct frame_sequence *sequence, double duration_s)
{
	double start_s = sequence->time_s;
	for (long frame = 1; frame <= lround(duration_s * sequence->fps); frame++) {
		sequence->time_s = start_s + (double)frame / sequence->fps;
		capture_frame(sequence);
	}
}

void sequence_start_transition(struct frame_sequence *sequence, const struct ocean_settings *settings)
{
	ocean_glide(sequence->ocean, settings);
	while (ocean_stats(sequence->ocean).is_building) {
		assert_ok(ocean_render(sequence->ocean, sequence->target, sequence->time_s, &error));
		usleep(1000);
	}
}

double sequence_get_frame_difference(const struct frame_sequence *sequence, int frame)
{
	double sum = 0;
	for (int block = 0; block < SEQUENCE_BLOCK_COUNT; block++)
		for (int channel = 0; channel < 3; channel++)
			sum += fabsf(sequence->blocks[frame][block][channel] -
				     sequence->blocks[frame - 1][block][channel]);
	return sum / (3 * SEQUENCE_BLOCK_COUNT);
}

int sequence_find_largest_discontinuity(const struct frame_sequence *sequence, double *ratio)
{
	const double noise_floor_levels = 0.25;
	int max_frame = 0;
	*ratio = 0;
	for (int frame = 2; frame < sequence->count - 1; frame++) {
		double neighbour_difference = 0;
		for (int neighbour = frame > 3 ? frame - 3 : 1; neighbour <= frame + 3 && neighbour < sequence->count;
		     neighbour++)
			neighbour_difference = neighbour == frame
						       ? neighbour_difference
						       : fmax(neighbour_difference,
							      sequence_get_frame_difference(sequence, neighbour));
		double frame_ratio =
			sequence_get_frame_difference(sequence, frame) / (neighbour_difference + noise_floor_levels);
		max_frame = frame_ratio > *ratio ? frame : max_frame;
		*ratio = fmax(*ratio, frame_ratio);
	}
	return max_frame;
}

static double compute_luminance(const float levels[3])
{
	return 0.2126 * pow(levels[0] / 255, 2.2) + 0.7152 * pow(levels[1] / 255, 2.2) +
	       0.0722 * pow(levels[2] / 255, 2.2);
}

/* WCAG's definition: a luminance change counts if it is at least 0.1 and its darker end is below 0.8. Two opposing
 * changes are one flash. */
static void find_luminance_changes(const struct frame_sequence *sequence, int block, bool *has_change)
{
	double min_luminance = INFINITY, max_luminance = -INFINITY;
	int direction = 0;
	for (int frame = 0; frame < sequence->count; frame++) {
		double luminance = compute_luminance(sequence->blocks[frame][block]);
		min_luminance = fmin(min_luminance, luminance);
		max_luminance = fmax(max_luminance, luminance);
		int new_direction = direction <= 0 && luminance - min_luminance >= 0.1 && min_luminance < 0.8 ? 1
				    : direction >= 0 && max_luminance - luminance >= 0.1 && luminance < 0.8   ? -1
													      : 0;
		has_change[frame] = new_direction != 0;
		if (new_direction) {
			direction = new_direction;
			min_luminance = max_luminance = luminance;
		}
	}
}

double sequence_get_flashing_fraction(const struct frame_sequence *sequence)
{
	int flashing_counts[SEQUENCE_MAX_FRAMES] = {}, max_count = 0;
	for (int block = 0; block < SEQUENCE_BLOCK_COUNT; block++) {
		bool has_change[SEQUENCE_MAX_FRAMES];
		find_luminance_changes(sequence, block, has_change);
		for (int frame = 0, changes_per_second = 0; frame < sequence->count; frame++) {
			changes_per_second +=
				has_change[frame] - (frame >= sequence->fps && has_change[frame - (int)sequence->fps]);
			flashing_counts[frame] += changes_per_second > 6;
			max_count = flashing_counts[frame] > max_count ? flashing_counts[frame] : max_count;
		}
	}
	return (double)max_count / SEQUENCE_BLOCK_COUNT;
}
