#include "path_choosers.h"

#include "billboard_properties.h"
#include "notes.h"
#include "preset_properties.h"

static const struct path_chooser {
	const char *key, *button_name, *filter;
	enum obs_path_type type;
	void (*use_path)(struct source *source, const char *path);
} choosers[] = {
	{"obs_import", "own.import", "JSON (*.json)", OBS_PATH_FILE, import_preset},
	{"obs_export", "own.export", "JSON (*.json)", OBS_PATH_FILE_SAVE, export_preset},
	{"obs_recipe", "own.recipe", "JSON (*.json)", OBS_PATH_FILE, load_recipe},
	{"obs_billboard_image", "billboard.add_image", "PNG (*.png)", OBS_PATH_FILE, add_image_billboard},
};

/* A path is used once, and never saved. */
static bool handle_chosen_path(void *source, obs_properties_t *properties, obs_property_t *control, obs_data_t *data)
{
	const char *key = obs_property_name(control);
	if (!*obs_data_get_string(data, key))
		return false;
	char *path = bstrdup(obs_data_get_string(data, key));
	obs_data_unset_user_value(data, key);
	for (size_t i = 0; i < COUNT_OF(choosers); i++)
		if (strcmp(choosers[i].key, key) == 0)
			choosers[i].use_path(source, path);
	bfree(path);
	return false;
}

static bool open_chooser(obs_properties_t *properties, obs_property_t *button, void *context)
{
	struct source *source = context;
	clear_file_note(source);
	for (size_t i = 0; i < COUNT_OF(choosers); i++)
		if (strcmp(choosers[i].button_name, obs_property_name(button)) == 0)
			source->dialog.chooser = &choosers[i];
	source->dialog.needs_rebuild = true;
	return false;
}

static bool close_chooser(obs_properties_t *properties, obs_property_t *button, void *source)
{
	clear_file_note(source);
	return false;
}

void add_chooser_button(obs_properties_t *group, struct source *source, const char *button_name)
{
	add_button(group, source, button_name, open_chooser, true);
}

bool add_chooser_page(obs_properties_t *properties, struct source *source)
{
	const struct path_chooser *chooser = source->dialog.chooser;
	if (!chooser)
		return false;
	obs_property_t *control =
		obs_properties_add_path(properties, chooser->key, obs_module_text(chooser->button_name), chooser->type,
					chooser->filter, nullptr);
	obs_property_set_modified_callback2(control, handle_chosen_path, source);
	add_button(properties, source, "own.back", close_chooser, true);
	/* obs-websocket finds a button in whichever page is current, visible or not. */
	obs_properties_t *buttons = obs_properties_create();
	add_preset_controls(buttons, source, true);
	for (size_t i = 0; i < COUNT_OF(choosers); i++)
		add_chooser_button(buttons, source, choosers[i].button_name);
	add_recipe_note(buttons, source);
	obs_property_set_visible(obs_properties_add_group(properties, "obs_buttons", "", OBS_GROUP_NORMAL, buttons),
				 false);
	return true;
}
