/* Shared test harness. Each suite defines `add_tests` and runs in one process, so that shaders compile once. */
#pragma once

#include <check.h>
#include <ocean.h>
#include <stdlib.h>

#undef fail /* Check's deprecated macro conflicts with a core function */

void add_tests(TCase *tests);

extern struct ocean_error error;
/* Asserts that `call` succeeds; otherwise reports the message that it wrote to `error`. */
#define assert_ok(call) ck_assert_msg(call, "%s: %s", #call, error.message)
#define assert_within(value, expected, relative_tolerance) \
	ck_assert_double_eq_tol(value, expected, fabs((expected) * (relative_tolerance)))
#define assert_contains(text, substring) \
	ck_assert_msg(strstr(text, substring), "\"%s\" not found in \"%s\"", substring, text)

extern const char *const tier_names[3];

/* The shared device. Any warning or error from a Vulkan layer fails the test that caused it. */
struct ocean_device *get_test_device(void);
/* Slow tests run all their cases on a GPU, and a subset on a CPU driver. */
bool has_gpu(void);
/* Returns the number of validation errors since the last call and resets it, so that they do not fail the test. */
int take_validation_error_count(void);

/* Applies space-separated KEY=VALUE assignments to the defaults. The result is valid until the next call. */
[[gnu::format(printf, 1, 2)]] struct ocean_settings *parse_settings(const char *format, ...);
/* The result is valid until the next call or the end of the test. */
struct ocean *create_test_ocean(const struct ocean_settings *settings);
/* Calls create_test_ocean with the low tier, a depth of 10 m and no rocks. `format` yields further settings as the
 * members of a JSON object, with single quotes in place of double quotes. */
[[gnu::format(printf, 1, 2)]] struct ocean *create_seafloor_ocean(const char *format, ...);

/* These results are freed at the end of the test. */
void *allocate_scratch(size_t byte_count);
float *sample_field(struct ocean *ocean, const char *field, double time_s, double extent_m, uint32_t samples_per_side);
uint8_t *render_frame(struct ocean *ocean, uint32_t width, uint32_t height, double time_s);
float *render_linear(struct ocean *ocean, uint32_t width, uint32_t height, double time_s);

struct gpu_commands;
struct gpu_buffer;
void *read_buffer(struct gpu_commands *commands, const struct gpu_buffer *buffer);
/* Returns the distance to the mesh at each pixel of the last frame, or 0 where there is no mesh. */
const float *read_mesh_distances(struct ocean *ocean);

int compute_max_difference(const uint8_t *a, const uint8_t *b, size_t count);
double compute_mean(const float *values, size_t count);
double compute_rms(const float *values, size_t count);
double compute_rms_difference(const float *a, const float *b, size_t count);

/* Uniform in [0, 1), from a fixed seed. */
double get_random_fraction(void);
/* Returns valid random values for every setting, a third of them at their minimum or maximum. */
struct ocean_settings *create_random_settings(void);
