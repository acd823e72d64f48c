/* Frames on OBS's canvas, and the status that describes them. */
#include "fixture.h"
#include "frame.h"

#include <stdio.h>

START_TEST(test_canvas_matches_cli_image)
{
	show_source(create_source());
	wait_for_canvas(get_base_frame());
}
END_TEST

START_TEST(test_source_resizes_in_both_directions)
{
	obs_source_t *source = create_source();
	show_source(source);
	update_source(source, MODIFIED_SETTINGS);
	wait_for_canvas(get_modified_frame());
	ck_assert_uint_eq(obs_source_get_width(source), get_modified_frame()->width);
	ck_assert_uint_eq(obs_source_get_height(source), get_modified_frame()->height);

	update_source(source, "{\"width\": 160, \"height\": 90, \"dimming\": 0}");
	wait_for_canvas(get_base_frame());
	ck_assert_uint_eq(obs_source_get_width(source), canvas_width);
	ck_assert_uint_eq(obs_source_get_height(source), canvas_height);
}
END_TEST

START_TEST(test_status_reports_sharing_mode)
{
	obs_source_t *source = create_source();
	show_source(source);
	const char *status = get_property_text(source, "status");
	printf("%.*s\n", (int)strcspn(status, "\n"), status);
	ck_assert_msg(strstr(status, "zero-copy") || strstr(status, "GPU copy") || strstr(status, "CPU copy"),
		      "the status is \"%s\"", status);

	calldata_t arguments = {};
	ck_assert(proc_handler_call(obs_source_get_proc_handler(source), "get_status", &arguments));
	obs_data_t *response = obs_data_create_from_json(calldata_string(&arguments, "response"));
	calldata_free(&arguments);
	ck_assert_pstr_eq(obs_data_get_string(response, "state"), "drawing");
	ck_assert_int_eq(obs_data_get_int(response, "faults"), 0);
	obs_data_release(response);
}
END_TEST

void add_frame_tests(TCase *tests)
{
	tcase_add_test(tests, test_canvas_matches_cli_image);
	tcase_add_test(tests, test_source_resizes_in_both_directions);
	tcase_add_test(tests, test_status_reports_sharing_mode);
}
