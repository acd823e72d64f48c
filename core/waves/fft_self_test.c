#include "fft_self_test.h"

#include "gpu/transfers.h"

#include <complex.h>
#include <stdlib.h>

enum {
	SCATTERED_WAVES = 8
};

const char *const fft_test_names[FFT_TEST_COUNT] = {"constant", "one bin along x", "impulse at (3, 5)",
						    "scattered bins"};

struct plane_wave {
	int x, z;
	double complex amplitude;
};

static int get_test_waves(int test, int max_index, struct plane_wave waves[SCATTERED_WAVES])
{
	static const struct plane_wave impulses[] = {{0, 0, 1}, {1, 0, 1}, {3, 5, 1}};
	if (test < (int)COUNT_OF(impulses)) {
		waves[0] = impulses[test];
		return 1;
	}
	for (uint32_t i = 0; i < SCATTERED_WAVES; i++) {
		uint32_t span = 2 * (uint32_t)max_index + 1;
		waves[i] = (struct plane_wave){(int)(hash_uint(i) % span) - max_index,
					       (int)(hash_uint(~i) % span) - max_index,
					       cexp(I * (double)i) / SCATTERED_WAVES};
	}
	return SCATTERED_WAVES;
}

/* With no horizontal displacement, the stretch map holds the plain transform: its real part as height, its imaginary as
 * dDz/dx. */
static double compute_max_error(const float *stretch, int size, const struct plane_wave *waves, int count)
{
	double complex cycles[256];
	for (int i = 0; i < size; i++)
		cycles[i] = cexp(I * (TAU * i / size));
	double max_error = 0;
	for (int cell = 0; cell < size * size; cell++, stretch += 4) {
		double complex residual = stretch[3] + I * (double)stretch[2];
		for (int i = 0; i < count; i++)
			residual -= waves[i].amplitude *
				    cycles[(waves[i].x * (cell % size) + waves[i].z * (cell / size)) & (size - 1)];
		double error = fmax(fabs(creal(residual)), fabs(cimag(residual)));
		max_error = isnan(creal(residual) + cimag(residual)) ? INFINITY : fmax(max_error, error);
	}
	return max_error;
}

static bool run_test(struct waves *waves, struct gpu_commands *commands, int test, float *texels, double *max_error,
		     struct ocean_error *error)
{
	int layer = test % (waves->grid.layer_count - 1), max_index = waves->grid.size / 2 - 1;
	struct plane_wave input[SCATTERED_WAVES];
	int count = get_test_waves(test, max_index, input);
	waves->sea = (SeaState){.layer_count = waves->grid.layer_count};
	waves->sea.layers[layer].max_wave_index = max_index;

	gpu_begin(commands);
	waves_reset(waves, commands);
	for (int i = 0; i < count; i++) {
		const Mode mode = {.amplitude = {(float)creal(input[i].amplitude), (float)cimag(input[i].amplitude)}};
		gpu_upload_bytes(commands, waves->modes, waves_get_mode_offset(waves, layer, input[i].x, input[i].z),
				 &mode, sizeof(mode));
	}
	waves_step(waves, commands, 0);
	if (!gpu_finish(commands, error) ||
	    !gpu_read_image(commands, waves->maps, (uint32_t)get_map_index(MAP_STRETCH, layer, waves->grid.layer_count),
			    4, texels, error))
		return false;

	*max_error = compute_max_error(texels, waves->grid.size, input, count);
	return *max_error <= FFT_MAX_ERROR ||
	       set_error(error, OCEAN_MACHINE_FAILED,
			 "%s failed the FFT self-test \"%s\" (error %.2g, limit %g); update its driver",
			 commands->device->info.name, fft_test_names[test], *max_error, FFT_MAX_ERROR);
}

bool fft_run_next_test(struct waves *waves, struct gpu_commands *commands, struct fft_report *report,
		       struct ocean_error *error)
{
	size_t size = (size_t)waves->grid.size;
	float *texels = allocate_zeroed(size * size * 4 * sizeof(float), error);
	bool ok = texels &&
		  run_test(waves, commands, report->passed_count, texels, &report->errors[report->passed_count], error);
	report->passed_count += ok;
	free(texels);
	return ok;
}
