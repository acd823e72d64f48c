/* Seamless loops: `loop_s`. */
#include "frame_sequence.h"

#include "render/ocean_internal.h"

#include <stdio.h>

START_TEST(test_loop_is_periodic_and_continuous_at_wraparound)
{
	static const char *const scenes[] = {
		"preset=storm camera_motion=orbit quality=medium",
		"preset=deep-blue camera_motion=drift time_scale=0.7",
		"preset=thunderstorm rain_mm_per_h=25 lightning_per_min=20",
		"preset=kelp-forest birds=1",
		"preset=surf-break quality=medium",
		"preset=waterline day_mode=cycle",
		"preset=golden-hour camera_motion=float",
		"preset=wreck",
		"preset=under-the-pier",
	};
	const size_t byte_count = (size_t)4 * SEQUENCE_WIDTH * SEQUENCE_HEIGHT;
	char assignments[128];
	snprintf(assignments, sizeof(assignments), "loop_s=20 %s", scenes[_i]);
	struct frame_sequence sequence = sequence_create(parse_scene_settings(assignments), 0);
	const uint8_t *first_image =
		memcpy(allocate_scratch(byte_count), ocean_target_pixels(sequence.target), byte_count);
	ck_assert_int_gt(compute_max_difference(first_image,
						render_frame(sequence.ocean, SEQUENCE_WIDTH, SEQUENCE_HEIGHT, 10),
						byte_count),
			 30);
	sequence.time_s = has_gpu() ? 0 : 19.5;
	sequence_restart(&sequence, parse_scene_settings(assignments));
	sequence_render(&sequence, 20 - sequence.time_s);
	ck_assert_int_le(compute_max_difference(first_image, ocean_target_pixels(sequence.target), byte_count), 1);

	int wrap_frame = sequence.count - 1;
	sequence.time_s = 0;
	sequence_render(&sequence, 0.2);
	ck_assert_double_lt(sequence_get_frame_difference(&sequence, wrap_frame + 1),
			    1.2 * fmax(sequence_get_frame_difference(&sequence, wrap_frame),
				       sequence_get_frame_difference(&sequence, wrap_frame + 2)) +
				    0.1);
	sequence_destroy(&sequence);
}
END_TEST

/* Returns the fraction of wave energy whose frequency is non-zero and within the relative `tolerance` of the dispersion
 * relation. */
static double compute_matching_energy_fraction(struct ocean *ocean, double loop_s, double tolerance)
{
	sample_field(ocean, "height", 0, 1, 1);
	const struct waves *waves = &ocean->world.waves;
	const Mode *modes = read_buffer(&ocean->context.commands, waves->modes);
	double matching_energy = 0, total_energy = 0;
	for (int layer = 0; layer < waves->grid.layer_count; layer++) {
		for (int cell = 0, size = waves->grid.size; cell < size * size; cell++) {
			int x = cell % size - size / 2, z = cell / size - size / 2;
			const Mode *mode = &modes[waves_get_mode_offset(waves, layer, x, z) / sizeof(Mode)];
			double k = TAU * hypot(x, z) / waves->sea.layers[layer].patch_m,
			       energy = square(mode->amplitude[0]) + square(mode->amplitude[1]);
			total_energy += energy;
			if (mode->cycles > 0 && fabs(TAU * mode->cycles / loop_s / sqrt(9.81 * k) - 1) < tolerance)
				matching_energy += energy;
		}
	}
	return matching_energy / total_energy;
}

START_TEST(test_shortest_loop_preserves_periods_and_no_frequency_rounds_to_zero)
{
	double wind_mps = 4 + 9 * _i,
	       loop_s = ocean_forecast(parse_settings("wind_speed_mps=%f depth_m=5000", wind_mps)).shortest_loop_s;
	const char *scene = "quality=low depth_m=5000";
	ck_assert_double_gt(
		compute_matching_energy_fraction(
			create_test_ocean(parse_settings("%s wind_speed_mps=%f loop_s=%f", scene, wind_mps, loop_s)),
			loop_s, 0.05),
		0.97);
	struct ocean *ocean = create_test_ocean(parse_settings("%s wind_speed_mps=%f loop_s=3", scene, wind_mps));
	ck_assert_double_lt(compute_matching_energy_fraction(ocean, 3, 0.05), 0.5);
	ck_assert(compute_matching_energy_fraction(ocean, 3, INFINITY) == 1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_loop_is_periodic_and_continuous_at_wraparound, 0, has_gpu() ? 9 : 5);
	tcase_add_loop_test(tests, test_shortest_loop_preserves_periods_and_no_frequency_rounds_to_zero, 0, 3);
}
