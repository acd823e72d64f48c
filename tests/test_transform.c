/* The GPU wave simulation step, with spectra uploaded directly to its buffers. */
#include "harness.h"

#include "faults.h"
#include "gpu/transfers.h"
#include "render/ocean_internal.h"
#include "waves/foam.h"

#include <complex.h>
#include <fftw3.h>

static float *read_wave_map(struct ocean *ocean, int layer, int map)
{
	size_t size = (size_t)ocean->world.waves.grid.size;
	float *texels = allocate_scratch(size * size * 4 * sizeof(float));
	assert_ok(gpu_read_image(&ocean->context.commands, ocean->world.waves.maps,
				 (uint32_t)get_map_index(map, layer, ocean->world.waves.grid.layer_count), 4, texels,
				 &error));
	return texels;
}

static Mode *get_mode(const struct waves *waves, Mode *modes, int layer, int x, int z)
{
	return &modes[waves_get_mode_offset(waves, layer, x, z) / sizeof(Mode)];
}

/* Replaces the first layer's spectrum with `modes` on a patch of size `patch_m`, and runs one simulation step. */
static void simulate_modes(struct ocean *ocean, const Mode *modes, float patch_m, double time_s)
{
	struct waves *waves = &ocean->world.waves;
	int size = waves->grid.size;
	waves->sea = (SeaState){.layer_count = waves->grid.layer_count,
				.layers = {{.patches_per_m = 1 / patch_m, .max_wave_index = size / 2 - 1}}};
	gpu_begin(&ocean->context.commands);
	waves_reset(waves, &ocean->context.commands);
	for (int x = 0; x < size; x++)
		gpu_upload_bytes(&ocean->context.commands, waves->modes, waves_get_mode_offset(waves, 0, x, 0),
				 modes + x * size, (size_t)size * sizeof(Mode));
	waves_advance_foam(waves, &ocean->context.commands, time_s, FOAM_WARMUP_TICKS);
	waves_step(waves, &ocean->context.commands, time_s);
	assert_ok(gpu_finish(&ocean->context.commands, &error));
}

static void add_wave(const struct waves *waves, Mode *modes, int x, int z, double complex amplitude, double choppiness)
{
	for (int sign = -1; sign <= 1; sign += 2) {
		Mode *mode = get_mode(waves, modes, 0, sign * x, sign * z);
		float *destination = sign > 0 ? mode->amplitude : mode->opposite;
		destination[0] = (float)creal(amplitude);
		destination[1] = (float)(sign * cimag(amplitude));
		mode->horizontal_gain[0] = (float)(choppiness * sign * x / hypot(x, z));
		mode->horizontal_gain[1] = (float)(choppiness * sign * z / hypot(x, z));
	}
}

/* The reference transforms each real field separately, so this also checks how the GPU packs them. */
START_TEST(test_fft_matches_fftw)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=%s", tier_names[_i]));
	const int size = ocean->world.waves.grid.size, max_index = size / 2 - 1;
	const size_t cell_count = (size_t)size * (size_t)size;
	const double patch_m = 3 * size;
	Mode *modes = allocate_scratch(cell_count * sizeof(Mode));
	for (int x = -max_index; x <= max_index; x++)
		for (int z = -max_index; z <= max_index; z++)
			if (x || z)
				add_wave(&ocean->world.waves, modes, x, z,
					 0.2 / size * get_random_fraction() * cexp(I * TAU * get_random_fraction()), 1);
	simulate_modes(ocean, modes, (float)patch_m, 0);

	static const int channels[8][2] = {{MAP_DISPLACEMENT, 0}, {MAP_DISPLACEMENT, 1}, {MAP_DISPLACEMENT, 2},
					   {MAP_SLOPES, 0},       {MAP_SLOPES, 1},       {MAP_STRETCH, 0},
					   {MAP_STRETCH, 1},      {MAP_STRETCH, 2}};
	double complex *field = allocate_scratch(cell_count * sizeof(double complex));
	fftw_plan plan = fftw_plan_dft_2d(size, size, field, field, FFTW_BACKWARD, FFTW_ESTIMATE);
	for (int field_index = 0; field_index < 8; field_index++) {
		for (int cell = 0; cell < size * size; cell++) {
			int x = (cell % size + size / 2) % size - size / 2,
			    z = (cell / size + size / 2) % size - size / 2;
			const Mode *mode = get_mode(&ocean->world.waves, modes, 0, x, z);
			double kx = TAU * x / patch_m, kz = TAU * z / patch_m, k = fmax(hypot(kx, kz), 1e-9);
			double complex factors[8] = {
				I * kx / k, 1, I * kz / k, I * kx, I * kz, -kx * kx / k, -kz * kz / k, -kx * kz / k};
			field[cell] = factors[field_index] * (mode->amplitude[0] + mode->opposite[0] +
							      I * (mode->amplitude[1] + mode->opposite[1]));
		}
		fftw_execute(plan);
		const float *texels = read_wave_map(ocean, 0, channels[field_index][0]);
		double max_error = 0, max_magnitude = 0;
		for (size_t cell = 0; cell < cell_count; cell++) {
			max_error = fmax(max_error,
					 cabs(field[cell] - texels[4 * cell + (size_t)channels[field_index][1]]));
			max_magnitude = fmax(max_magnitude, cabs(field[cell]));
		}
		ck_assert_double_gt(max_magnitude, 0.1);
		ck_assert_double_lt(max_error, 1e-3 * max_magnitude);
	}
	fftw_destroy_plan(plan);
}
END_TEST

START_TEST(test_64_m_wave_jacobian_matches_reference)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	Mode *modes = allocate_scratch(sizeof(Mode) * 128 * 128);
	add_wave(&ocean->world.waves, modes, 4, 0, 0.5, 1.3);
	simulate_modes(ocean, modes, 256, 0);
	ck_assert_double_eq_tol(read_wave_map(ocean, 0, MAP_DISPLACEMENT)[1], 1, 1e-3);
	const FoamTexel *crest = read_buffer(&ocean->context.commands, ocean->world.waves.foam);
	ck_assert_double_eq_tol(crest->jacobian, 0.872373, 1e-5);
}
END_TEST

/* The spectrum pass computes the frequency. The patch size is an integer multiple of the wavelength. */
START_TEST(test_64_m_wave_phase_speed_matches_reference)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=low wind_direction_deg=270 swell_height_m=0 depth_m=5000"));
	const struct sea_settings settings = get_sea_settings(&ocean->update.requested);
	SeaState sea = compute_sea_state(&settings, ocean->world.waves.grid);
	sea.layers[0].patches_per_m = 1.0f / 1024;
	const double interval_s = 640;
	double complex phasors[2] = {};
	for (int frame = 0; frame < 2; frame++) {
		gpu_begin(&ocean->context.commands);
		waves_set_sea(&ocean->world.waves, &ocean->context.commands, &sea, &ocean->world.waves, 0);
		waves_step(&ocean->world.waves, &ocean->context.commands, frame * interval_s);
		assert_ok(gpu_finish(&ocean->context.commands, &error));
		const float *texels = read_wave_map(ocean, 0, MAP_DISPLACEMENT);
		for (int cell = 0; cell < 128 * 128; cell++)
			phasors[frame] += texels[4 * cell + 1] * cexp(-I * TAU * (cell % 128) / 8);
	}
	/* In interval_s, the crests travel nearly 100 wavelengths east. */
	double distance_m = 64 * (100 - carg(phasors[1] / phasors[0]) / TAU);
	ck_assert_double_eq_tol(distance_m / interval_s, 9.996191, 1e-4);
}
END_TEST

static Mode *generate_modes(const char *tier, struct ocean **ocean)
{
	*ocean = create_test_ocean(parse_settings("quality=%s", tier));
	sample_field(*ocean, "height", 0, 1, 1);
	return read_buffer(&(*ocean)->context.commands, (*ocean)->world.waves.modes);
}

START_TEST(test_layers_partition_wavenumbers)
{
	struct ocean *ocean;
	Mode *modes = generate_modes(tier_names[_i], &ocean);
	const SeaState *sea = &ocean->world.waves.sea;
	double previous_max_k = 0;
	for (int layer = 0; layer < sea->layer_count; layer++) {
		double step_k = TAU / sea->layers[layer].patch_m, k_range[2] = {INFINITY, 0};
		int half_size = sea->size / 2, active_count = 0, in_range_count = 0;
		for (int pass = 0; pass < 2; pass++) {
			for (int cell = 0; cell < sea->size * sea->size; cell++) {
				int x = cell % sea->size - half_size, z = cell / sea->size - half_size;
				double k = hypot(x, z) * step_k;
				if (pass == 1) {
					in_range_count += k >= k_range[0] && k <= k_range[1];
				} else if (get_mode(&ocean->world.waves, modes, layer, x, z)->cycles) {
					ck_assert(k > 0 && abs(x) <= sea->layers[layer].max_wave_index &&
						  abs(z) < half_size);
					k_range[0] = fmin(k_range[0], k);
					k_range[1] = fmax(k_range[1], k);
					active_count++;
				}
			}
		}
		ck_assert_int_eq(active_count, in_range_count);
		/* No overlap with the previous layer, and no gap wider than one of its bins. */
		ck_assert_double_gt(k_range[0], previous_max_k);
		ck_assert_double_lt(k_range[0] - previous_max_k,
				    1.001 * TAU / sea->layers[layer ? layer - 1 : 0].patch_m);
		previous_max_k = k_range[1];
	}
	ck_assert_double_le(TAU / previous_max_k, 0.16);
}
END_TEST

/* At depth d, the ratio of horizontal to vertical orbital amplitude at the surface is coth(k d). */
START_TEST(test_shallow_water_widens_orbits)
{
	const double depth_m = 8, choppiness = 0.5;
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=low depth_m=%f choppiness=%f", depth_m, choppiness));
	sample_field(ocean, "height", 0, 1, 1);
	Mode *modes = read_buffer(&ocean->context.commands, ocean->world.waves.modes);
	for (int n = 2; n <= 12; n++) {
		double kd = TAU * 5 * n / 1009 * depth_m;
		const float *horizontal_gain = get_mode(&ocean->world.waves, modes, 0, 3 * n, 4 * n)->horizontal_gain;
		assert_within(hypotf(horizontal_gain[0], horizontal_gain[1]), choppiness / tanh(kd), 1e-3);
	}
	/* Unclamped, the longest wave's ratio would be 20, which would fold the surface. */
	ck_assert_double_lt(get_mode(&ocean->world.waves, modes, 0, 1, 0)->horizontal_gain[0], 5 * choppiness);
}
END_TEST

/* The depth limit on wave height makes such a trough too rare to sample, so the wave is uploaded directly. */
START_TEST(test_trough_stays_above_seafloor)
{
	constexpr int grid_size = 64;
	const float depth_m = 2;
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=low wind_speed_mps=0 swell_height_m=0 depth_m=%f", depth_m));
	sample_field(ocean, "height", 0, 1, 1);
	const Mode wave = {.amplitude = {depth_m}}, conjugate = {.opposite = {depth_m}};
	gpu_begin(&ocean->context.commands);
	gpu_upload_bytes(&ocean->context.commands, ocean->world.waves.modes,
			 waves_get_mode_offset(&ocean->world.waves, 0, 8, 0), &wave, sizeof(Mode));
	gpu_upload_bytes(&ocean->context.commands, ocean->world.waves.modes,
			 waves_get_mode_offset(&ocean->world.waves, 0, -8, 0), &conjugate, sizeof(Mode));
	assert_ok(gpu_finish(&ocean->context.commands, &error));
	const float *height = sample_field(ocean, "height", 0.1, 500, grid_size);
	double min_height_m = 0, max_height_m = 0;
	for (int i = 0; i < grid_size * grid_size; i++) {
		min_height_m = fmin(min_height_m, height[i]);
		max_height_m = fmax(max_height_m, height[i]);
	}
	ck_assert_double_gt(max_height_m, 1.9 * depth_m);
	ck_assert(min_height_m > -depth_m && min_height_m < -0.8 * depth_m);
}
END_TEST

START_TEST(test_fft_self_test_rejects_faulty_device)
{
	faults.drops_dispatches = true;
	struct ocean *ocean = ocean_create(get_test_device(), parse_settings("quality=low"), &error);
	faults.drops_dispatches = false;
	ck_assert_ptr_null(ocean);
	ck_assert_int_eq(error.status, OCEAN_MACHINE_FAILED);
	assert_contains(error.message, "FFT self-test");
}
END_TEST

/* Without this, the absence of validation errors in other tests would prove nothing. */
START_TEST(test_synchronization_validation_is_enabled)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	struct gpu_commands *commands = &ocean->context.commands;
	gpu_begin(commands);
	/* gpu_clear_buffer would declare this write, and the FFT would then get its barrier. */
	commands->device->vk.vkCmdFillBuffer(commands->buffer, ocean->world.waves.fft_intermediate->handle, 0,
					     VK_WHOLE_SIZE, 0);
	waves_step(&ocean->world.waves, commands, 0);
	assert_ok(gpu_finish(commands, &error));
	ck_assert_int_gt(take_validation_error_count(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_fft_matches_fftw, 1, 3);
	tcase_add_test(tests, test_64_m_wave_jacobian_matches_reference);
	tcase_add_test(tests, test_64_m_wave_phase_speed_matches_reference);
	tcase_add_loop_test(tests, test_layers_partition_wavenumbers, 0, 3);
	tcase_add_test(tests, test_shallow_water_widens_orbits);
	tcase_add_test(tests, test_trough_stays_above_seafloor);
	tcase_add_test(tests, test_fft_self_test_rejects_faulty_device);
	if (getenv("VK_LAYER_ENABLES"))
		tcase_add_test(tests, test_synchronization_validation_is_enabled);
}
