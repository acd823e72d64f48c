/* The properties dialog's preset controls, on a case-insensitive file system with UTF-16 names. */
#include "fixture.h"

#include <stdio.h>

static void click_button(obs_source_t *source, const char *key)
{
	wait_until(update_timeout_s, is_property_visible(source, key), "no button %s; the note is \"%s\"", key,
		   get_property_text(source, "preset_note"));
	obs_properties_t *properties = obs_source_properties(source);
	obs_property_button_clicked(obs_properties_get(properties, key), source);
	obs_properties_destroy(properties);
}

/* Edits a text or path control as the dialog does. */
static void enter_text(obs_source_t *source, const char *key, const char *text)
{
	wait_until(update_timeout_s, is_property_visible(source, key), "no control %s", key);
	obs_properties_t *properties = obs_source_properties(source);
	obs_data_t *settings = obs_source_get_settings(source);
	obs_data_set_string(settings, key, text);
	obs_property_modified(obs_properties_get(properties, key), settings);
	obs_source_update(source, settings);
	obs_data_release(settings);
	obs_properties_destroy(properties);
	wait_for_obs_frames(2);
}

/* Opens a file chooser's page and picks `path`. The dialog keeps the page's properties until the choice is made. */
static void choose_file(obs_source_t *source, const char *button_key, const char *path_key, const char *path)
{
	click_button(source, button_key);
	obs_properties_t *page = obs_source_properties(source);
	enter_text(source, path_key, path);
	obs_properties_destroy(page);
}

static void save_preset(obs_source_t *source, const char *name, int wind_speed_mps)
{
	char settings_json[64];
	snprintf(settings_json, sizeof(settings_json), "{\"wind_speed_mps\": %d}", wind_speed_mps);
	update_source(source, settings_json);
	enter_text(source, "obs_preset_name", name);
	click_button(source, "own.save");
}

/* Returns 0 if the file is missing. */
static double read_wind_speed(const char *path)
{
	obs_data_t *preset = obs_data_create_from_json_file(path);
	const double wind_speed_mps = obs_data_get_double(preset, "wind_speed_mps");
	obs_data_release(preset);
	return wind_speed_mps;
}

static void wait_for_file(obs_source_t *source, const char *path, double wind_speed_mps)
{
	wait_until(update_timeout_s, read_wind_speed(path) == wind_speed_mps,
		   "%s has wind_speed_mps %g, expected %g; the note is \"%s\"", path, read_wind_speed(path),
		   wind_speed_mps, get_property_text(source, "preset_note"));
}

static size_t count_preset_files()
{
	size_t file_count = 0;
	os_dir_t *directory = os_opendir(PRESET_DIRECTORY);
	for (const struct os_dirent *entry; directory && (entry = os_readdir(directory));)
		file_count += !entry->directory;
	os_closedir(directory);
	return file_count;
}

static bool is_preset_listed(obs_source_t *source, const char *name)
{
	obs_properties_t *properties = obs_source_properties(source);
	obs_property_t *list = obs_properties_get(properties, "preset");
	bool is_listed = false;
	for (size_t i = 0; i < obs_property_list_item_count(list); i++)
		is_listed |= strcmp(obs_property_list_item_string(list, i), name) == 0;
	obs_properties_destroy(properties);
	return is_listed;
}

static double get_wind_speed(obs_source_t *source)
{
	obs_data_t *settings = obs_source_get_settings(source);
	const double wind_speed_mps = obs_data_get_double(settings, "wind_speed_mps");
	obs_data_release(settings);
	return wind_speed_mps;
}

/* A second source, with the preset selected by name, gets the preset's wind speed. */
static void assert_preset_applies(const char *name, double wind_speed_mps)
{
	obs_source_t *source = create_source();
	wait_until(update_timeout_s, is_preset_listed(source, name), "the preset %s is not listed", name);
	char settings_json[256];
	snprintf(settings_json, sizeof(settings_json), "{\"preset\": \"%s\"}", name);
	update_source(source, settings_json);
	wait_until(update_timeout_s, get_wind_speed(source) == wind_speed_mps,
		   "%s gives wind_speed_mps %g, expected %g", name, get_wind_speed(source), wind_speed_mps);
}

START_TEST(test_preset_saves_under_unicode_name)
{
	obs_source_t *source = create_source();
	save_preset(source, "Zoë 海 🌊", 17);
	wait_for_file(source, PRESET_DIRECTORY "/Zoë 海 🌊.json", 17);
	assert_preset_applies("Zoë 海 🌊", 17);
}
END_TEST

START_TEST(test_preset_exports_and_imports_through_unicode_path)
{
	obs_source_t *source = create_source();
	update_source(source, "{\"wind_speed_mps\": 19}");
	wait_for_obs_frames(2);
	choose_file(source, "own.export", "obs_export", USER_DIRECTORY "/море 🌊.json");
	wait_for_file(source, USER_DIRECTORY "/море 🌊.json", 19);

	obs_source_t *importer = create_source();
	choose_file(importer, "own.import", "obs_import", USER_DIRECTORY "/море 🌊.json");
	wait_for_file(importer, PRESET_DIRECTORY "/море 🌊.json", 19);
	assert_preset_applies("море 🌊", 19);
}
END_TEST

START_TEST(test_preset_is_deleted_only_after_confirmation)
{
	obs_source_t *source = create_source();
	save_preset(source, "海 🌊", 17);
	wait_for_file(source, PRESET_DIRECTORY "/海 🌊.json", 17);
	click_button(source, "own.delete");
	wait_for_obs_frames(5);
	ck_assert_uint_eq(count_preset_files(), 1);
	click_button(source, "own.confirm_delete");
	wait_until(update_timeout_s, count_preset_files() == 0, "the preset's file remains");
}
END_TEST

static const struct {
	const char *original, *variant, *path;
} case_variants[] = {
	{"Mine", "mine", PRESET_DIRECTORY "/Mine.json"},
	{"Море É", "мОРЕ é", PRESET_DIRECTORY "/Море É.json"},
};

START_TEST(test_case_variant_replaces_preset_after_confirmation)
{
	obs_source_t *source = create_source();
	save_preset(source, case_variants[_i].original, 11);
	wait_for_file(source, case_variants[_i].path, 11);
	save_preset(source, case_variants[_i].variant, 13);
	wait_for_obs_frames(5);
	ck_assert_double_eq(read_wind_speed(case_variants[_i].path), 11);

	click_button(source, "own.replace");
	wait_for_file(source, case_variants[_i].path, 13);
	wait_for_obs_frames(5);
	ck_assert_uint_eq(count_preset_files(), 1);
	ck_assert_str_eq(get_property_text(source, "rejections"), "");
	ck_assert_double_eq(get_wind_speed(source), 13);
	/* Either spelling may remain, but only one. */
	bool has_original = is_preset_listed(source, case_variants[_i].original);
	ck_assert(has_original != is_preset_listed(source, case_variants[_i].variant));
	assert_preset_applies(has_original ? case_variants[_i].original : case_variants[_i].variant, 13);
}
END_TEST

static const char *const device_names[] = {"CON", "nul.txt"};

START_TEST(test_device_name_is_rejected)
{
	obs_source_t *source = create_source();
	save_preset(source, device_names[_i], 17);
	wait_until(update_timeout_s, is_property_visible(source, "preset_note"), "no note rejects %s",
		   device_names[_i]);
	ck_assert_msg(!is_property_visible(source, "own.replace"), "%s is reported as an existing preset",
		      device_names[_i]);
	ck_assert(!is_preset_listed(source, device_names[_i]));
	ck_assert_uint_eq(count_preset_files(), 0);
}
END_TEST

void add_preset_tests(TCase *tests)
{
	tcase_add_test(tests, test_preset_saves_under_unicode_name);
	tcase_add_test(tests, test_preset_exports_and_imports_through_unicode_path);
	tcase_add_test(tests, test_preset_is_deleted_only_after_confirmation);
	tcase_add_loop_test(tests, test_case_variant_replaces_preset_after_confirmation, 0, COUNT_OF(case_variants));
	tcase_add_loop_test(tests, test_device_name_is_rejected, 0, COUNT_OF(device_names));
}
