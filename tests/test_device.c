/* Device selection, instance creation, memory allocation and cancellation. */
#include "faults.h"
#include "gpu/commands.h"
#include "harness.h"
#include "render/tiers.h"

#include <stdio.h>
#include <unistd.h>

#ifdef __linux__
#include <glob.h>
#include <sys/stat.h>
#endif

static atomic_int validation_error_count;

static void count_validation_error(void *context, const char *message)
{
	if (strstr(message, "Validation")) {
		fprintf(stderr, "Vulkan: %s\n", message);
		validation_error_count++;
	}
}

static struct ocean_device *create_device(void)
{
	return ocean_device_create(&(struct ocean_device_desc){.log = count_validation_error}, &error);
}

static void reset_faults(void)
{
	memset(&faults, 0, offsetof(struct faults, submission_count));
}

static void assert_no_validation_errors(void)
{
	ck_assert_int_eq(atomic_exchange(&validation_error_count, 0), 0);
}

/* Limits */

static const struct {
	const char *name;
	size_t offset;
	uint32_t minimum;
} required_limits[] = {
#define LIMIT(member, minimum) {#member, offsetof(VkPhysicalDeviceLimits, member), minimum},
#include "gpu/required_limits.def"
#undef LIMIT
};

static size_t insufficient_limit_index;

static void report_required_limits(VkPhysicalDeviceLimits *limits)
{
	for (size_t i = 0; i < COUNT_OF(required_limits); i++) {
		uint32_t value = required_limits[i].minimum - (i == insufficient_limit_index);
		memcpy((char *)limits + required_limits[i].offset, &value, sizeof(value));
	}
}

START_TEST(test_insufficient_limit_is_rejected_by_name)
{
	insufficient_limit_index = (size_t)_i;
	faults.on_get_limits = report_required_limits;
	ck_assert_ptr_null(create_device());
	char expected[128];
	snprintf(expected, sizeof(expected), "%s of %u; it has %u", required_limits[_i].name,
		 required_limits[_i].minimum, required_limits[_i].minimum - 1);
	assert_contains(error.message, expected);
}
END_TEST

#ifdef __linux__
struct workgroup {
	uint32_t size[3], shared_bytes;
};

/* Reads the array in a header that the build generated. */
static uint32_t *read_spirv(const char *path, size_t *word_count)
{
	constexpr size_t max_words = 1 << 18;
	uint32_t *words = allocate_scratch(max_words * sizeof(*words));
	FILE *file = fopen(path, "r");
	if (!file)
		abort();
	*word_count = 0;
	for (char token[256]; *word_count < max_words && fscanf(file, " %255[^,{]%*c", token) == 1;)
		if (strncmp(token, "0x", 2) == 0)
			words[(*word_count)++] = (uint32_t)strtoul(token, nullptr, 16);
	fclose(file);
	ck_assert(words[0] == 0x07230203 && *word_count < max_words);
	return words;
}

/* Only the FFT's workgroup size depends on a specialization constant, so every specialization constant is evaluated as
 * `fft_thread_count`. */
static struct workgroup get_workgroup(const uint32_t *words, size_t word_count, uint32_t fft_thread_count)
{
	enum {
		OP_EXECUTION_MODE = 16,
		OP_TYPE_INT = 21,
		OP_TYPE_FLOAT = 22,
		OP_TYPE_VECTOR = 23,
		OP_TYPE_MATRIX = 24,
		OP_TYPE_ARRAY = 28,
		OP_TYPE_STRUCT = 30,
		OP_TYPE_POINTER = 32,
		OP_CONSTANT = 43,
		OP_SPEC_CONSTANT = 50,
		OP_SPEC_CONSTANT_COMPOSITE = 51,
		OP_SPEC_CONSTANT_OP = 52,
		OP_VARIABLE = 59,
		OP_DECORATE = 71,
		OP_I_MUL = 132,
		MODE_LOCAL_SIZE = 17,
		STORAGE_WORKGROUP = 4,
		DECORATION_BUILT_IN = 11,
		BUILT_IN_WORKGROUP_SIZE = 25,
		HEADER_WORDS = 5,
	};
	struct workgroup workgroup = {};
	uint32_t *values =
		allocate_scratch(words[3] * sizeof(*values)); /* by ID: a type's bytes, or a constant's value */
	uint32_t size_id = 0;
	for (const uint32_t *op = words + HEADER_WORDS; op < words + word_count; op += op[0] >> 16) {
		switch (op[0] & 0xffff) {
		case OP_EXECUTION_MODE:
			if (op[2] == MODE_LOCAL_SIZE)
				memcpy(workgroup.size, op + 3, sizeof(workgroup.size));
			break;
		case OP_DECORATE:
			if (op[2] == DECORATION_BUILT_IN && op[3] == BUILT_IN_WORKGROUP_SIZE)
				size_id = op[1];
			break;
		case OP_TYPE_INT:
		case OP_TYPE_FLOAT:
			values[op[1]] = op[2] / 8;
			break;
		case OP_TYPE_VECTOR: /* a vec3 may be padded */
		case OP_TYPE_MATRIX:
			values[op[1]] = values[op[2]] * (op[3] + ((op[0] & 0xffff) == OP_TYPE_VECTOR && op[3] == 3));
			break;
		case OP_TYPE_ARRAY:
			values[op[1]] = values[op[2]] * values[op[3]];
			break;
		case OP_TYPE_STRUCT:
			for (uint32_t i = 2; i < op[0] >> 16; i++)
				values[op[1]] += values[op[i]];
			break;
		case OP_TYPE_POINTER:
			values[op[1]] = values[op[3]];
			break;
		case OP_CONSTANT:
			values[op[2]] = op[3];
			break;
		case OP_SPEC_CONSTANT:
			values[op[2]] = fft_thread_count;
			break;
		case OP_SPEC_CONSTANT_OP:
			values[op[2]] = op[3] == OP_I_MUL ? values[op[4]] * values[op[5]] : 0;
			break;
		case OP_SPEC_CONSTANT_COMPOSITE:
			for (int axis = 0; op[2] == size_id && axis < 3; axis++)
				workgroup.size[axis] = values[op[3 + axis]];
			break;
		case OP_VARIABLE:
			ck_assert(op[3] != STORAGE_WORKGROUP || values[op[1]] > 0);
			workgroup.shared_bytes += op[3] == STORAGE_WORKGROUP ? values[op[1]] : 0;
			break;
		default:
			break;
		}
	}
	return workgroup;
}

START_TEST(test_compute_shaders_fit_required_limits)
{
	VkPhysicalDeviceLimits limits = {};
	insufficient_limit_index = SIZE_MAX;
	report_required_limits(&limits);
	uint32_t fft_thread_count = (uint32_t)get_tier(parse_settings("quality=high"))->grid.size / 4;
	glob_t headers;
	ck_assert_msg(glob("../shaders/*/*.comp.h", 0, nullptr, &headers) == 0,
		      "../shaders has no generated headers; run this suite in the build's tests directory");
	uint32_t max_shared_bytes = 0;
	for (char **path = headers.gl_pathv; *path; path++) {
		size_t word_count;
		const uint32_t *words = read_spirv(*path, &word_count);
		const struct workgroup workgroup = get_workgroup(words, word_count, fft_thread_count);
		const uint32_t *size = workgroup.size, invocation_count = size[0] * size[1] * size[2];
		ck_assert_msg(invocation_count > 0 && invocation_count <= limits.maxComputeWorkGroupInvocations &&
				      size[0] <= limits.maxComputeWorkGroupSize[0] &&
				      size[1] <= limits.maxComputeWorkGroupSize[1] &&
				      size[2] <= limits.maxComputeWorkGroupSize[2] &&
				      workgroup.shared_bytes <= limits.maxComputeSharedMemorySize,
			      "%s: %u x %u x %u, %u bytes", *path, size[0], size[1], size[2], workgroup.shared_bytes);
		max_shared_bytes =
			workgroup.shared_bytes > max_shared_bytes ? workgroup.shared_bytes : max_shared_bytes;
	}
	globfree(&headers);
	ck_assert_uint_gt(max_shared_bytes, 0);
}
END_TEST
#endif

START_TEST(test_failing_calls_accept_null_error)
{
	const struct ocean_target_desc desc = {.width = 4, .height = 4};
	struct ocean_target *target = ocean_target_create(get_test_device(), &desc, &error);
	assert_ok(target);
	faults.failure_countdown = 1;
	ck_assert(!ocean_target_draw_pattern(target, nullptr));
	ocean_target_destroy(target);
	faults.fails_all_allocations = true;
	ck_assert_ptr_null(ocean_target_create(get_test_device(), &desc, nullptr));
	faults.reports_vulkan_1_1 = true;
	ck_assert_ptr_null(ocean_device_create(&(struct ocean_device_desc){}, nullptr));
}
END_TEST

/* Memory */

START_TEST(test_upload_buffer_falls_back_to_host_memory)
{
	faults.has_full_bar_heap = true;
	faults.fails_bar_mapping = _i;
	struct ocean_device *device = create_device();
	assert_ok(device);
	long allocation_count = faults.allocation_count;
	struct gpu_pool pool = {.device = device};
	struct gpu_buffer *buffer = gpu_buffer_create(&pool, 256, GPU_UPLOAD);
	assert_ok(gpu_pool_check(&pool, &error));
	ck_assert_int_eq(faults.allocation_count, allocation_count + 1);

	for (size_t i = 0; i < buffer->bytes; i++)
		((uint8_t *)buffer->mapped)[i] = (uint8_t)i;
	struct gpu_commands commands;
	assert_ok(gpu_commands_init(&commands, device, &error));
	ck_assert_mem_eq(read_buffer(&commands, buffer), buffer->mapped, buffer->bytes);
	gpu_commands_destroy(&commands);

	faults.fails_all_allocations = true;
	ck_assert_ptr_null(gpu_buffer_create(&pool, 256, GPU_UPLOAD));
	ck_assert(pool.error.is_out_of_memory);
	gpu_pool_clear(&pool);
	ck_assert_int_eq(faults.allocation_count, allocation_count);
	ocean_device_destroy(device);
}
END_TEST

/* Cancellation */

START_TEST(test_cancelled_commands_fail_without_submission)
{
	struct gpu_commands commands;
	assert_ok(gpu_commands_init(&commands, get_test_device(), &error));
	gpu_begin(&commands);
	gpu_submit_and_wait(&commands);
	if (_i == 1)
		assert_ok(gpu_finish(&commands, &error));
	long submission_count = faults.submission_count;
	commands.is_cancelled = true;
	if (_i == 1)
		gpu_begin(&commands);
	else
		gpu_submit_and_wait(&commands);
	ck_assert(!gpu_is_recording(&commands));
	ck_assert(!gpu_finish(&commands, &error));
	assert_contains(error.message, "cancelled");
	gpu_begin(&commands);
	ck_assert(!gpu_finish(&commands, &error));
	ck_assert_int_eq(faults.submission_count, submission_count);
	ck_assert(!ocean_device_is_lost(get_test_device()));
	gpu_commands_destroy(&commands);
}
END_TEST

/* Threads */

static struct {
	struct ocean_device *device;
	pthread_t thread;
	long destroyed_instance_count;
} concurrent_destruction;

static void *destroy_device(void *device)
{
	ocean_device_destroy(device);
	return nullptr;
}

/* Runs several times during a device's creation. Some of those calls are outside the loader's own lock. */
static void destroy_device_concurrently(VkPhysicalDeviceLimits *limits)
{
	if (concurrent_destruction.device)
		pthread_create(&concurrent_destruction.thread, nullptr, destroy_device, concurrent_destruction.device);
	concurrent_destruction.device = nullptr;
	usleep(200000);
	concurrent_destruction.destroyed_instance_count = faults.destroyed_instance_count;
}

START_TEST(test_instance_destruction_waits_for_concurrent_creation)
{
	assert_ok(concurrent_destruction.device = create_device());
	long count_before = faults.destroyed_instance_count;
	faults.on_get_limits = destroy_device_concurrently;
	struct ocean_device *device = create_device();
	pthread_join(concurrent_destruction.thread, nullptr);
	assert_ok(device);
	ck_assert_int_eq(concurrent_destruction.destroyed_instance_count, count_before);
	ck_assert_int_eq(faults.destroyed_instance_count, count_before + 1);
	ocean_device_destroy(device);
}
END_TEST

/* Implicit layers. The faults layer serves as one. tests/windows/ covers the registry. */

#ifdef __linux__
static const struct implicit_layer_case {
	const char *name;
	const char *manifest_prefix, *manifest_suffix; /* around the layer's object */
	const char *instance_layers;                   /* VK_INSTANCE_LAYERS */
	const char *user_value;                        /* of the disabling variable, or nullptr */
	bool is_loaded;
} implicit_layer_cases[] = {
	{"VK_LAYER_OCEAN_overlay", "\"layer\":", "", ""},
	{"VK_LAYER_OCEAN_overlay", "\"layers\": [", "]", ""},
	{"VK_LAYER_OCEAN_overlay", "\"layer\":", "", "", .user_value = "yes"},
	{"VK_LAYER_OCEAN_overlay", "\"layer\":", "", "VK_LAYER_OCEAN_overlay", .is_loaded = true},
	{"VK_LAYER_NV_optimus", "\"layer\":", "", "", .is_loaded = true},
};

static bool was_layer_loaded;

static void record_layer_load(void)
{
	was_layer_loaded = true;
}

static void write_manifest(const char *path, const struct implicit_layer_case *layer)
{
	FILE *file = fopen(path, "w");
	if (!file)
		abort();
	/* This program links the layer, so the loader finds it by name in any working directory. */
	fprintf(file,
		"{\"file_format_version\": \"1.1.2\", %s {\"name\": \"%s\", \"type\": \"GLOBAL\", \"library_path\": \"%s\","
		" \"api_version\": \"1.3.239\", \"implementation_version\": \"1\", \"description\": \"Test layer\","
		" \"disable_environment\": {\"DISABLE_OCEAN_LAYER\": \"1\"}} %s}",
		layer->manifest_prefix, layer->name, "libfaults.so", layer->manifest_suffix);
	fclose(file);
}

/* Returns a copy of the previous value, which the caller restores and frees. nullptr means an unset variable. */
static char *exchange_variable(const char *name, const char *value)
{
	const char *current = getenv(name);
	char *previous = current ? strdup(current) : nullptr;
	ck_assert_int_eq(value ? setenv(name, value, true) : unsetenv(name), 0);
	return previous;
}

static char *serialize_environment(void)
{
	size_t byte_count = 1;
	for (char **entry = environ; *entry; entry++)
		byte_count += strlen(*entry) + 1;
	char *text = allocate_scratch(byte_count), *end = text;
	for (char **entry = environ; *entry; entry++)
		end += sprintf(end, "%s\n", *entry);
	return text;
}

START_TEST(test_implicit_layers_are_disabled_and_environment_is_restored)
{
	const struct implicit_layer_case *layer = &implicit_layer_cases[_i];
	char root[] = "/tmp/ocean-layers-XXXXXX", paths[3][128];
	ck_assert_ptr_nonnull(mkdtemp(root));
	snprintf(paths[0], sizeof(paths[0]), "%s/vulkan", root);
	snprintf(paths[1], sizeof(paths[1]), "%s/vulkan/implicit_layer.d", root);
	snprintf(paths[2], sizeof(paths[2]), "%s/vulkan/implicit_layer.d/layer.json", root);
	ck_assert(mkdir(paths[0], 0700) == 0 && mkdir(paths[1], 0700) == 0);
	write_manifest(paths[2], layer);

	const char *const names[] = {"XDG_CONFIG_HOME", "VK_INSTANCE_LAYERS", "DISABLE_OCEAN_LAYER"};
	const char *const values[] = {root, layer->instance_layers, layer->user_value};
	char *previous_values[COUNT_OF(names)];
	for (size_t i = 0; i < COUNT_OF(names); i++)
		previous_values[i] = exchange_variable(names[i], values[i]);
	const char *environment_before = serialize_environment();
	was_layer_loaded = false;
	faults.on_create_instance = record_layer_load;
	struct ocean_device *device = create_device();
	const char *environment_after = serialize_environment();
	ocean_device_destroy(device);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		free(exchange_variable(names[i], previous_values[i]));
		free(previous_values[i]);
	}
	ck_assert(remove(paths[2]) == 0 && remove(paths[1]) == 0 && remove(paths[0]) == 0 && remove(root) == 0);

	assert_ok(device);
	ck_assert_int_eq(was_layer_loaded, layer->is_loaded);
	ck_assert(strcmp(environment_after, environment_before) == 0);
}
END_TEST
#endif

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, reset_faults, assert_no_validation_errors);
#ifdef __linux__
	/* Must run first: the faults layer supports one layer chain at a time, so no other device may exist yet. */
	tcase_add_loop_test(tests, test_implicit_layers_are_disabled_and_environment_is_restored, 0,
			    COUNT_OF(implicit_layer_cases));
	tcase_add_test(tests, test_compute_shaders_fit_required_limits);
#endif
	tcase_add_loop_test(tests, test_insufficient_limit_is_rejected_by_name, 0, COUNT_OF(required_limits));
	tcase_add_loop_test(tests, test_upload_buffer_falls_back_to_host_memory, 0, 2);
	tcase_add_loop_test(tests, test_cancelled_commands_fail_without_submission, 0, 2);
	tcase_add_test(tests, test_instance_destruction_waits_for_concurrent_creation);
	tcase_add_test(tests, test_failing_calls_accept_null_error);
}
