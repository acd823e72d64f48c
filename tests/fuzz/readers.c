/* For libFuzzer: passes each input to the JSON and KEY=VALUE parsers, and to that of each text and list setting. */
#include "fuzz.h"
#include "seafloor/plan.h"

/* Accepted settings must be in range, and seafloor planning must succeed. */
static void assert_settings_valid(const struct ocean_settings *settings)
{
	static Feature features[MAX_FEATURES];
	static Seafloor floor;
	struct ocean_error error;
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		assert(param->type >= OCEAN_PARAM_TEXT ||
		       ocean_param_check(param, ocean_settings_get(settings, param), &error));
	const struct seafloor_recipe recipe = get_seafloor_recipe(settings);
	seafloor_create_plan(&recipe, 512, &floor, features, nullptr);
	assert(floor.feature_count <= MAX_FEATURES);
}

typedef bool settings_reader(struct ocean_settings *settings, const struct ocean_param *param, const char *text,
			     struct ocean_error *error);

static bool read_json(struct ocean_settings *settings, const struct ocean_param *unused, const char *text,
		      struct ocean_error *error)
{
	return ocean_settings_read_json(settings, text, error);
}

static bool read_assignment(struct ocean_settings *settings, const struct ocean_param *unused, const char *text,
			    struct ocean_error *error)
{
	return ocean_settings_assign(settings, &text, 1, error);
}

static void check_reader(settings_reader *read_text, const struct ocean_param *param, const char *text)
{
	struct ocean_settings *settings = ocean_settings_create();
	const struct ocean_settings original = *settings;
	struct ocean_error error = {};
	if (read_text(settings, param, text, &error))
		assert_settings_valid(settings);
	else
		assert(error.status == OCEAN_BAD_INPUT && *error.message &&
		       are_bytes_equal(settings, &original, sizeof(original)));
	ocean_settings_destroy(settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t byte_count)
{
	char *text = strndup((const char *)bytes, byte_count);
	check_reader(read_json, nullptr, text);
	check_reader(read_assignment, nullptr, text);
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (param->type >= OCEAN_PARAM_TEXT)
			check_reader(ocean_settings_set_text, param, text);
	free(text);
	return 0;
}
