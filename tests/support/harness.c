#include "harness.h"

#include "gpu/commands.h"
#include "gpu/transfers.h"
#include "render/ocean_internal.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

struct ocean_error error;
const char *const tier_names[3] = {"high", "medium", "low"};

static struct ocean_device *device;
static struct ocean_settings *current_settings;
static struct ocean *current_ocean;
static void *scratch_blocks[4096];
static size_t scratch_block_count;
static int validation_error_count;
static unsigned short random_state[3];

static void log_validation_error(void *context, const char *message)
{
	/* The loader warns about layers that are enabled through the environment. */
	if (strstr(message, "VK_INSTANCE_LAYERS") || strstr(message, "adding layers"))
		return;
	fprintf(stderr, "Vulkan: %s\n", message);
	validation_error_count++;
}

struct ocean_device *get_test_device(void)
{
	/* May run before the first test, when Check cannot report a failure. */
	if (!device)
		device = ocean_device_create(&(struct ocean_device_desc){.log = log_validation_error}, &error);
	if (!device) {
		fprintf(stderr, "%s\n", error.message);
		exit(1);
	}
	return device;
}

int take_validation_error_count(void)
{
	int count = validation_error_count;
	validation_error_count = 0;
	return count;
}

struct ocean_settings *parse_settings(const char *format, ...)
{
	char text[1024];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	const char *assignments[64];
	size_t count = 0;
	for (const char *token = strtok(text, " "); token; token = strtok(nullptr, " "))
		assignments[count++] = token;
	ocean_settings_destroy(current_settings);
	current_settings = ocean_settings_create();
	assert_ok(ocean_settings_assign(current_settings, assignments, count, &error));
	return current_settings;
}

struct ocean *create_test_ocean(const struct ocean_settings *settings)
{
	ocean_destroy(current_ocean);
	assert_ok(current_ocean = ocean_create(get_test_device(), settings, &error));
	return current_ocean;
}

struct ocean *create_seafloor_ocean(const char *format, ...)
{
	char members[1024], json[1100];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(members, sizeof(members), format, arguments);
	va_end(arguments);
	for (char *quote = members; (quote = strchr(quote, '\''));)
		*quote = '"';
	snprintf(json, sizeof(json), "{%s}", members);
	struct ocean_settings *settings = parse_settings("quality=low floor_rocks=0 depth_m=10");
	assert_ok(ocean_settings_read_json(settings, json, &error));
	return create_test_ocean(settings);
}

void *allocate_scratch(size_t byte_count)
{
	ck_assert_uint_lt(scratch_block_count, sizeof(scratch_blocks) / sizeof(scratch_blocks[0]));
	return scratch_blocks[scratch_block_count++] = calloc(1, byte_count);
}

float *sample_field(struct ocean *ocean, const char *field, double time_s, double extent_m, uint32_t samples_per_side)
{
	float *values = allocate_scratch(sizeof(float) * samples_per_side * samples_per_side);
	assert_ok(ocean_sample(ocean, &(struct ocean_sample_desc){field, time_s, extent_m, samples_per_side}, values,
			       &error));
	return values;
}

uint8_t *render_frame(struct ocean *ocean, uint32_t width, uint32_t height, double time_s)
{
	struct ocean_target *target =
		ocean_target_create(get_test_device(), &(struct ocean_target_desc){width, height, false}, &error);
	assert_ok(target);
	assert_ok(ocean_render(ocean, target, time_s, &error));
	size_t byte_count = (size_t)width * height * 4;
	uint8_t *rgba = memcpy(allocate_scratch(byte_count), ocean_target_pixels(target), byte_count);
	ocean_target_destroy(target);
	return rgba;
}

float *render_linear(struct ocean *ocean, uint32_t width, uint32_t height, double time_s)
{
	float *rgb = allocate_scratch(sizeof(float) * width * height * 3);
	assert_ok(ocean_render_linear(ocean, width, height, time_s, rgb, &error));
	return rgb;
}

void *read_buffer(struct gpu_commands *commands, const struct gpu_buffer *buffer)
{
	struct gpu_pool pool = {.device = commands->device};
	struct gpu_buffer *readback = gpu_buffer_create(&pool, buffer->bytes, GPU_READBACK);
	gpu_begin(commands);
	commands->device->vk.vkCmdCopyBuffer(commands->buffer, buffer->handle, readback->handle, 1,
					     &(VkBufferCopy){.size = buffer->bytes});
	assert_ok(gpu_finish(commands, &error));
	void *contents = memcpy(allocate_scratch(buffer->bytes), readback->mapped, buffer->bytes);
	gpu_pool_clear(&pool);
	return contents;
}

const float *read_mesh_distances(struct ocean *ocean)
{
	const Frame *frame = ocean->renderer.uniforms->mapped;
	size_t count = (size_t)frame->width * (size_t)frame->height;
	struct gpu_pool pool = {.device = get_test_device()};
	struct gpu_buffer *readback = gpu_buffer_create(&pool, count * sizeof(uint16_t), GPU_READBACK);
	gpu_begin(&ocean->context.commands);
	gpu_copy_image_to_buffer(&ocean->context.commands, ocean->renderer.gbuffer.attachments.depth, 0, readback);
	assert_ok(gpu_finish(&ocean->context.commands, &error));
	float *distances_m = allocate_scratch(count * sizeof(float));
	for (size_t i = (size_t)frame->mesh.first_row * (size_t)frame->width; i < count; i++) {
		float depth = ((const uint16_t *)readback->mapped)[i] / 65535.0f;
		distances_m[i] = depth > 0 ? frame->mesh.far_m * exp2f(-depth * frame->mesh.depth_octaves) : 0;
	}
	gpu_pool_clear(&pool);
	return distances_m;
}

int compute_max_difference(const uint8_t *a, const uint8_t *b, size_t count)
{
	int max_difference = 0;
	for (size_t i = 0; i < count; i++)
		max_difference = abs(a[i] - b[i]) > max_difference ? abs(a[i] - b[i]) : max_difference;
	return max_difference;
}

bool has_gpu(void)
{
	return !ocean_device_info(get_test_device())->is_cpu;
}

double compute_mean(const float *values, size_t count)
{
	double sum = 0;
	for (size_t i = 0; i < count; i++)
		sum += values[i];
	return sum / (double)count;
}

double compute_rms_difference(const float *a, const float *b, size_t count)
{
	double sum = 0;
	for (size_t i = 0; i < count; i++)
		sum += pow(a[i] - (b ? b[i] : 0), 2);
	return sqrt(sum / (double)count);
}

double compute_rms(const float *values, size_t count)
{
	return compute_rms_difference(values, nullptr, count);
}

double get_random_fraction(void)
{
	return erand48(random_state);
}

struct ocean_settings *create_random_settings(void)
{
	struct ocean_settings *settings = parse_settings("format=1");
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		if (param->type >= OCEAN_PARAM_TEXT)
			continue;
		double fraction = fmin(fmax(1.5 * get_random_fraction() - 0.25, 0), 1);
		double value = fmin(param->min + fraction * (param->max - param->min), param->max);
		if (param == ocean_param_find("loop_s") && value < 1)
			value = 0;
		/* These two override other settings, so they are on in few cases. */
		if ((param == ocean_param_find("countdown") || param == ocean_param_find("weather_mode")) &&
		    get_random_fraction() < 0.6)
			value = 0;
		assert_ok(ocean_settings_set(settings, param, param->type == OCEAN_PARAM_NUMBER ? value : round(value),
					     &error));
	}
	return settings;
}

static void tear_down_test(void)
{
	ocean_destroy(current_ocean);
	current_ocean = nullptr;
	while (scratch_block_count)
		free(scratch_blocks[--scratch_block_count]);
	ck_assert_int_eq(take_validation_error_count(), 0);
}

int main(void)
{
	Suite *suite = suite_create("ocean");
	TCase *tests = tcase_create("all");
	tcase_add_checked_fixture(tests, nullptr, tear_down_test);
	add_tests(tests);
	suite_add_tcase(suite, tests);
	SRunner *runner = srunner_create(suite);
	srunner_set_fork_status(runner, CK_NOFORK);
	srunner_run_all(runner, CK_ENV);
	int failure_count = srunner_ntests_failed(runner);
	srunner_free(runner);
	ocean_destroy(current_ocean);
	ocean_settings_destroy(current_settings);
	ocean_device_destroy(device);
	return failure_count || validation_error_count;
}
