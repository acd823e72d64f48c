/* Module discovery through the search path, and registration. */
#include "fixture.h"

/* libobs enumerates the newest module first, so the last call stores the one that it opened first. */
static void store_module(void *first_module, obs_module_t *module)
{
	*(obs_module_t **)first_module = module;
}

START_TEST(test_module_loads_from_expected_path)
{
	ck_assert_uint_eq(failed_module_count, 0);
	obs_module_t *module = nullptr;
	obs_enum_modules(store_module, (void *)&module);
	ck_assert_ptr_nonnull(module);
	const char *path = obs_get_module_binary_path(module);
	ck_assert_msg(strstr(path, expected_module_suffix), "loaded %s, expected %s", path, expected_module_suffix);
}
END_TEST

START_TEST(test_module_registers_once)
{
	int source_type_count = 0;
	const char *id;
	for (size_t i = 0; obs_enum_source_types(i, &id); i++)
		source_type_count += strcmp(id, SOURCE_ID) == 0;
	ck_assert_int_eq(source_type_count, 1);
	ck_assert_uint_eq(duplicate_registration_count, 0);
}
END_TEST

START_TEST(test_locale_loads_from_data_directory)
{
	ck_assert_pstr_eq(obs_source_get_display_name(SOURCE_ID), "Spectral Ocean");
}
END_TEST

void add_loading_tests(TCase *tests)
{
	tcase_add_test(tests, test_module_loads_from_expected_path);
	tcase_add_test(tests, test_module_registers_once);
	tcase_add_test(tests, test_locale_loads_from_data_directory);
}
