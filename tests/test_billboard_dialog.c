/* The dialog's billboard editor, and the replacement of missing images, in libobs with no GPU. */
#include "obs_fixture.h"

static void set_control(obs_source_t *ocean, const char *key, const char *text, double number)
{
	obs_properties_t *properties = obs_source_properties(ocean);
	obs_data_t *data = obs_source_get_settings(ocean);
	if (text)
		obs_data_set_string(data, key, text);
	else
		obs_data_set_double(data, key, number);
	ck_assert_msg(obs_properties_get(properties, key), "%s is absent", key);
	obs_property_modified(obs_properties_get(properties, key), data);
	ck_assert(!obs_data_has_user_value(data, key));
	obs_data_release(data);
	obs_properties_destroy(properties);
}

static const struct ocean_billboard *get_saved_billboard(obs_source_t *ocean, size_t index)
{
	struct ocean_settings *settings = parse_settings("seed=1");
	assert_ok(ocean_settings_read_json(settings, get_settings_json(ocean), &error));
	return ocean_settings_get_billboard(settings, index);
}

START_TEST(test_dialog_adds_edits_and_removes_billboards)
{
	obs_source_t *ocean = start_source_without_gpu("{}");
	host_load_module("image-source");
	obs_source_t *source = obs_source_create("color_source_v3", "<b>50% & more", nullptr, nullptr);
	send_update(source, "{\"width\": 600, \"height\": 300}");
	obs_properties_t *properties = obs_source_properties(ocean);
	obs_property_t *list = obs_properties_get(properties, "obs_billboard_new_source");
	ck_assert(obs_property_list_item_count(list) == 2);
	ck_assert_str_eq(obs_property_list_item_string(list, 1), "<b>50% & more");
	obs_properties_destroy(properties);

	set_control(ocean, "obs_billboard_new_source", "<b>50% & more", 0);
	ck_assert_double_gt(get_saved_billboard(ocean, 0)->values[OCEAN_BILLBOARD_WIDTH], 30);
	/* The page that asks for a path has the button too, for obs-websocket. */
	click_button(ocean, "own.recipe");
	ck_assert_str_ne(get_property_label(ocean, "billboard.add_image"), "");
	click_button(ocean, "billboard.add_image");
	set_control(ocean, "obs_billboard_image", "/absent/logo.png", 0);
	set_control(ocean, "obs_billboard_opacity", nullptr, 0.25);
	set_control(ocean, "obs_billboard_index", "0", 0);
	set_control(ocean, "obs_billboard_lighting", "painted", 0);
	ocean = save_and_reload(ocean);
	ck_assert_double_eq(get_saved_billboard(ocean, 0)->values[OCEAN_BILLBOARD_LIGHTING], 1);
	ck_assert_double_eq(get_saved_billboard(ocean, 1)->values[OCEAN_BILLBOARD_OPACITY], 0.25);
	click_button(ocean, "billboard.remove");
	ck_assert(get_saved_billboard(ocean, 0)->is_image && !get_saved_billboard(ocean, 1));
	obs_source_release(source);
	stop_obs(ocean);
}
END_TEST

START_TEST(test_missing_images_can_be_replaced_or_cleared)
{
	obs_source_t *ocean = start_source_without_gpu(
		"{\"billboards\": [{\"image\": \"/absent/a.png\"}, {\"image\": \"" SOURCE_DIRECTORY
		"/docs/dialog.png\"}, "
		"{\"image\": \"/absent/b.png\", \"x_m\": 5}, {\"image\": \"/absent/a.png\"}, {\"source\": \"/absent/a.png\"}]}");
	obs_missing_files_t *files = obs_source_get_missing_files(ocean);
	ck_assert_uint_eq(obs_missing_files_count(files), 2);
	for (int i = 0; i < 2; i++) {
		obs_missing_file_t *file = obs_missing_files_get_file(files, i);
		obs_missing_file_issue_callback(file,
						strstr(obs_missing_file_get_path(file), "a.png") ? "" : "/found/b.png");
	}
	obs_missing_files_destroy(files);
	ck_assert_str_eq(get_saved_billboard(ocean, 1)->name, "/found/b.png");
	ck_assert_double_eq(get_saved_billboard(ocean, 1)->values[OCEAN_BILLBOARD_X], 5);
	ck_assert(!get_saved_billboard(ocean, 2)->is_image && !get_saved_billboard(ocean, 3));
	stop_obs(ocean);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_dialog_adds_edits_and_removes_billboards);
	tcase_add_test(tests, test_missing_images_can_be_replaced_or_cleared);
}
