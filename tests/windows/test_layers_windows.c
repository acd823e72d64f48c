/* Wine loads no Windows layers, so this checks the environment that a loader would see in vkCreateInstance. */
#include <windows.h>

#include "faults.h"
#include "harness.h"

#include <stdio.h>

static const wchar_t layers_key[] = L"SOFTWARE\\Khronos\\Vulkan\\ImplicitLayers";
static const char *const variables[] = {"DISABLE_OCEAN_LAYER", "DISABLE_LAYER_AMD_SWITCHABLE_GRAPHICS_1"};
static size_t count_during_creation;

static size_t count_set_variables(void)
{
	size_t count = 0;
	for (size_t i = 0; i < ARRAYSIZE(variables); i++)
		count += GetEnvironmentVariableA(variables[i], nullptr, 0) > 0;
	return count;
}

static void record_set_variables(void)
{
	count_during_creation = count_set_variables();
}

START_TEST(test_registered_layers_are_disabled_only_during_instance_creation)
{
	HKEY hive = _i == 0 ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER;
	wchar_t path[MAX_PATH + 32];
	ck_assert(GetTempPathW(MAX_PATH, path));
	wcscat(path, L"ocean-\u6d77-layer.json");
	FILE *file = _wfopen(path, L"wb");
	if (!file)
		abort();
	fputs("\xef\xbb\xbf{\"layer\": {\"name\": \"VK_LAYER_OCEAN_overlay\","
	      " \"disable_environment\": {\"DISABLE_OCEAN_LAYER\": \"1\"}}}",
	      file);
	fclose(file);
	ck_assert_int_eq(RegSetKeyValueW(hive, layers_key, path, REG_DWORD, &(DWORD){0}, sizeof(DWORD)), ERROR_SUCCESS);

	count_during_creation = 0;
	faults.on_create_instance = record_set_variables;
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	ck_assert(RegDeleteKeyValueW(hive, layers_key, path) == ERROR_SUCCESS && DeleteFileW(path));
	assert_ok(device);
	ck_assert_uint_eq(count_during_creation, ARRAYSIZE(variables));
	ck_assert_uint_eq(count_set_variables(), 0);
	ocean_device_destroy(device);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_registered_layers_are_disabled_only_during_instance_creation, 0, 2);
}
