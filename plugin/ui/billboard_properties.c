#include "billboard_properties.h"

#include "billboards/children.h"
#include "billboards/placement.h"
#include "list_editor.h"
#include "notes.h"
#include "text.h"

#include <stdlib.h>
#include <util/darray.h>
#include <util/dstr.h>

#define KEY_PREFIX "obs_billboard_"
static const char new_source_key[] = KEY_PREFIX "new_source", index_key[] = KEY_PREFIX "index",
		  source_key[] = KEY_PREFIX "source", faces_camera_key[] = KEY_PREFIX "faces_camera";

struct control_key {
	char text[48];
};

static struct control_key get_control_key(enum ocean_billboard_field field)
{
	struct control_key key;
	snprintf(key.text, sizeof(key.text), KEY_PREFIX "%s", ocean_billboard_get_field(field)->key);
	return key;
}

void set_billboard_editor_defaults(obs_data_t *data)
{
	for (enum ocean_billboard_field field = OCEAN_BILLBOARD_X; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
		set_default_number(data, get_control_key(field).text, 0);
	/* As set_default_number does. */
	obs_data_set_default_bool(data, faces_camera_key, true);
	obs_data_set_bool(data, faces_camera_key, true);
	obs_data_unset_user_value(data, faces_camera_key);
}

static void add_billboard(struct source *source, const char *name, bool is_image)
{
	struct ocean_billboard billboard = {.is_image = is_image};
	for (int field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
		billboard.values[field] = NAN;
	struct ocean_error error;
	bool ok = snprintf(billboard.name, sizeof(billboard.name), "%s", name) < OCEAN_BILLBOARD_NAME_BYTES ||
		  set_input_error(&error, "billboards: use a name of 1 to %d bytes", OCEAN_BILLBOARD_NAME_BYTES - 1);
	place_billboard_in_view(source, &billboard);
	report_list_result(source, "billboards", ok && append_billboard(source, &billboard, &error), &error);
	source->dialog.needs_rebuild = true;
}

void add_image_billboard(struct source *source, const char *path)
{
	source->dialog.chooser = nullptr;
	add_billboard(source, path, true);
}

static bool copy_selected_billboard(struct source *source, struct ocean_billboard *billboard, double *camera_yaw_deg)
{
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return false;
	const struct ocean_billboard *selected =
		ocean_settings_get_billboard(state.settings.values, source->dialog.billboard_index);
	if (selected)
		*billboard = *selected;
	if (camera_yaw_deg)
		*camera_yaw_deg = get_setting(state.settings.values, "camera_yaw_deg");
	store_state_free(&state);
	return selected;
}

static void read_field_control(obs_data_t *data, enum ocean_billboard_field field, struct ocean_billboard *billboard)
{
	const struct ocean_param *param = ocean_billboard_get_field(field);
	const struct control_key key = get_control_key(field);
	double value = obs_data_get_double(data, key.text);
	if (param->names && !ocean_param_parse(param, obs_data_get_string(data, key.text), &value, nullptr))
		return;
	if (field == OCEAN_BILLBOARD_WIDTH)
		set_billboard_width(billboard, value);
	else
		billboard->values[field] = value;
	/* A height that suits one mount hides another. */
	if (field == OCEAN_BILLBOARD_MOUNT)
		billboard->values[OCEAN_BILLBOARD_Y] = NAN;
}

static void edit_selected_billboard(struct source *source, obs_data_t *data, obs_property_t *control)
{
	const char *key = obs_property_name(control);
	struct ocean_billboard selected, edited;
	double camera_yaw_deg;
	if (!copy_selected_billboard(source, &selected, &camera_yaw_deg))
		return;
	edited = selected;
	if (strcmp(key, source_key) == 0)
		snprintf(edited.name, sizeof(edited.name), "%s", obs_data_get_string(data, key));
	if (strcmp(key, faces_camera_key) == 0)
		edited.values[OCEAN_BILLBOARD_BEARING] =
			obs_data_get_bool(data, key) ? NAN : fmod(round(camera_yaw_deg) + 180, 360);
	for (enum ocean_billboard_field field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
		if (strcmp(key, get_control_key(field).text) == 0)
			read_field_control(data, field, &edited);
	/* Any other change rebuilds the dialog, which would interrupt typing or a slider's drag. */
	bool is_number = obs_property_get_type(control) == OBS_PROPERTY_FLOAT;
	update_selected_billboard(source, selected.name, &edited, is_number);
	if (is_number)
		obs_data_set_default_double(data, key, obs_data_get_double(data, key));
}

/* OBS also calls this for every control when it builds the dialog. */
static bool handle_control(void *context, obs_properties_t *properties, obs_property_t *control, obs_data_t *data)
{
	struct source *source = context;
	const char *key = obs_property_name(control);
	if (!obs_data_has_user_value(data, key))
		return false;
	if (strcmp(key, index_key) == 0) {
		source->dialog.billboard_index = strtoul(obs_data_get_string(data, key), nullptr, 10);
		source->dialog.needs_rebuild = true;
	} else if (strcmp(key, new_source_key) != 0) {
		edit_selected_billboard(source, data, control);
	} else if (*obs_data_get_string(data, key)) {
		add_billboard(source, obs_data_get_string(data, key), false);
	}
	obs_data_unset_user_value(data, key);
	return false;
}

static bool move_into_view(obs_properties_t *properties, obs_property_t *button, void *source)
{
	struct ocean_billboard billboard;
	if (copy_selected_billboard(source, &billboard, nullptr)) {
		place_billboard_in_view(source, &billboard);
		update_selected_billboard(source, billboard.name, &billboard, false);
	}
	return false;
}

static bool remove_billboard(obs_properties_t *properties, obs_property_t *button, void *source)
{
	struct ocean_billboard billboard;
	if (copy_selected_billboard(source, &billboard, nullptr))
		update_selected_billboard(source, billboard.name, nullptr, false);
	return false;
}

/* The controls' values are defaults in `data`. Dialogs may be built on two threads, so hold the dialog's mutex while
 * adding a control. */
struct editor {
	obs_properties_t *group;
	struct source *source;
	obs_data_t *data;
};

static obs_property_t *bind_control(const struct editor *editor, obs_property_t *control)
{
	const char *key = obs_property_name(control), *name = key + strlen(KEY_PREFIX);
	obs_property_set_description(control, get_display_name("billboard", name));
	obs_property_set_long_description(control, get_display_name("billboard.tip", name));
	obs_property_set_modified_callback2(control, handle_control, editor->source);
	obs_data_unset_user_value(editor->data, key);
	return control;
}

static obs_property_t *add_list(const struct editor *editor, const char *key, const char *value)
{
	obs_data_set_default_string(editor->data, key, value);
	return bind_control(
		editor, obs_properties_add_list(editor->group, key, "", OBS_COMBO_TYPE_LIST, OBS_COMBO_FORMAT_STRING));
}

struct name_list {
	DARRAY(char *) names;
};

static bool append_name(void *list, obs_source_t *source)
{
	if (is_video_source(source))
		da_push_back(((struct name_list *)list)->names, &(char *){bstrdup(get_source_name(source))});
	return true;
}

static int compare_names(const void *a, const void *b)
{
	return astrcmpi(*(const char *const *)a, *(const char *const *)b);
}

/* All but `excluded_name` and the ocean itself. */
static void add_source_items(obs_property_t *control, const struct source *source, const char *excluded_name)
{
	struct name_list list = {};
	obs_enum_sources(append_name, &list);
	obs_enum_scenes(append_name, &list);
	char **names = list.names.array;
	if (names)
		qsort((void *)names, list.names.num, sizeof(*names), compare_names);
	for (size_t i = 0; names && i < list.names.num; i++) {
		/* Both enumerations list groups. */
		if (strcmp(names[i], excluded_name) != 0 && strcmp(names[i], get_source_name(source->handle)) != 0 &&
		    (i + 1 == list.names.num || strcmp(names[i], names[i + 1]) != 0))
			obs_property_list_add_string(control, names[i], names[i]);
		bfree(names[i]);
	}
	da_free(list.names);
}

void add_billboard_source_list(obs_properties_t *group, struct source *source)
{
	if (!source)
		return;
	const struct editor editor = {group, source, obs_source_get_settings(source->handle)};
	pthread_mutex_lock(&source->dialog.mutex);
	obs_property_t *list = add_list(&editor, new_source_key, "");
	pthread_mutex_unlock(&source->dialog.mutex);
	obs_property_list_add_string(list, obs_module_text("billboard.choose"), "");
	add_source_items(list, source, "");
	obs_data_release(editor.data);
}

static void add_selector(const struct editor *editor, const struct ocean_settings *settings)
{
	char index_text[24];
	snprintf(index_text, sizeof(index_text), "%zu", (size_t)editor->source->dialog.billboard_index);
	obs_property_t *list = add_list(editor, index_key, index_text);
	struct dstr label = {};
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++) {
		const char *separator = billboard->is_image ? strrchr(billboard->name, '/') : nullptr;
		dstr_printf(&label, "%zu. %s", i + 1, separator ? separator + 1 : billboard->name);
		snprintf(index_text, sizeof(index_text), "%zu", i);
		obs_property_list_add_string(list, label.array, index_text);
	}
	dstr_free(&label);
}

static void add_field_control(const struct editor *editor, const struct ocean_billboard *billboard,
			      enum ocean_billboard_field field)
{
	const struct ocean_param *param = ocean_billboard_get_field(field);
	const struct control_key key = get_control_key(field);
	double value = ocean_billboard_get_value(billboard, field);
	if (field == OCEAN_BILLBOARD_BEARING) {
		obs_data_set_default_bool(editor->data, faces_camera_key, isnan(value));
		bind_control(editor, obs_properties_add_bool(editor->group, faces_camera_key, ""));
	}
	if (param->names) {
		obs_property_t *list = add_list(editor, key.text, param->names[(int)value]);
		for (const char *const *name = param->names; *name; name++)
			obs_property_list_add_string(list, get_display_name("billboard", *name), *name);
	} else if (!isnan(value)) {
		bool is_length = strcmp(param->unit, "m") == 0;
		obs_property_t *control = (is_length ? obs_properties_add_float : obs_properties_add_float_slider)(
			editor->group, key.text, "", param->min, param->max, param->step);
		obs_property_float_set_suffix(bind_control(editor, control), is_length ? " m" : param->unit);
		obs_data_set_default_double(editor->data, key.text, value);
	}
}

static void add_warnings(obs_properties_t *group, struct source *source)
{
	add_list_error_note(group, source, "billboards", "billboard_error");
	for (size_t i = 0; i < OCEAN_MAX_BILLBOARDS; i++) {
		char name[32], *warning = contents_format_warning(source->contents, i);
		snprintf(name, sizeof(name), "billboard_warning.%zu", i + 1);
		if (warning)
			add_note(group, name, OBS_TEXT_INFO_WARNING, warning);
	}
}

void add_billboard_editor(obs_properties_t *group, struct source *source, const struct ocean_settings *settings)
{
	if (!source)
		return;
	add_warnings(group, source);
	if (!ocean_settings_get_billboard(settings, source->dialog.billboard_index))
		source->dialog.billboard_index = 0;
	const struct ocean_billboard *billboard =
		ocean_settings_get_billboard(settings, source->dialog.billboard_index);
	if (!billboard)
		return;
	const struct editor editor = {group, source, obs_source_get_settings(source->handle)};
	pthread_mutex_lock(&source->dialog.mutex);
	add_selector(&editor, settings);
	obs_property_t *source_list = billboard->is_image ? nullptr : add_list(&editor, source_key, billboard->name);
	for (enum ocean_billboard_field field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
		add_field_control(&editor, billboard, field);
	pthread_mutex_unlock(&source->dialog.mutex);
	if (source_list) {
		/* Its own name comes first, since the dialog would replace one that the list lacks. */
		obs_property_list_add_string(source_list, billboard->name, billboard->name);
		add_source_items(source_list, source, billboard->name);
	}
	add_button(group, source, "billboard.move_into_view", move_into_view, true);
	add_button(group, source, "billboard.remove", remove_billboard, true);
	obs_data_release(editor.data);
}
