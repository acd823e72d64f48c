/* Checks the driver: known spectra go through the real wave step before any sea does. */
#pragma once

#include "waves.h"

#define FFT_MAX_ERROR 1e-3

enum {
	FFT_TEST_COUNT = 4
};

struct fft_report {
	double errors[FFT_TEST_COUNT]; /* the largest over every texel */
	int passed_count;
};

extern const char *const fft_test_names[FFT_TEST_COUNT];

/* Runs the first test that the report has not passed. It leaves the waves without a spectrum. */
[[nodiscard]] bool fft_run_next_test(struct waves *waves, struct gpu_commands *commands, struct fft_report *report,
				     struct ocean_error *error);
