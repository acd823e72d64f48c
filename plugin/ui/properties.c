#include "properties.h"

#include "billboard_properties.h"
#include "cue_properties.h"
#include "notes.h"
#include "path_choosers.h"
#include "preset_properties.h"
#include "settings/data.h"
#include "settings/names.h"
#include "targets.h"
#include "text.h"

#include <util/dstr.h>

static const char *const first_keys[] = {
	"preset",
	"weather_mode",
	"wind_speed_mps",
	"cloud_cover",
	"weather_min_wind_mps",
	"weather_max_wind_mps",
	"day_mode",
	"sun_elevation_deg",
	"time_of_day_h",
	"day_length_s",
	"latitude_deg",
	"longitude_deg",
	"camera",
	"audio",
	"quality",
};
static const char *const groups[] = {"weather",    "audio",  "billboards", "countdown", "playlist", "triggers", "own",
				     "text",       "camera", "sea",        "sky",       "water",    "shore",    "floor",
				     "structures", "life",   "time",       "output",    "advanced"};

struct dialog_builder {
	struct source *source; /* may be nullptr */
	struct store_state state;
	struct ocean_forecast forecast;
	bool has_user_preset; /* the current one is a file of the user's */
	bool is_in_group;
};

static void add_preset_items(obs_property_t *list, struct dialog_builder *builder)
{
	const char *current = builder->state.settings.preset.text;
	const struct preset_list presets = presets_list();
	bool has_current = !*current;
	for (size_t i = 0; i < presets.count; i++) {
		const char *name = presets.names[i].text;
		bool is_built_in = i < presets.built_in_count;
		obs_property_list_add_string(list, get_preset_label(&presets, i), name);
		has_current |= strcmp(name, current) == 0;
		builder->has_user_preset |= !is_built_in && strcmp(name, current) == 0;
	}
	/* The dialog would otherwise select the first item in place of a preset that no longer exists. */
	if (!has_current)
		obs_property_list_add_string(list, current, current);
	bfree(presets.names);
}

static void add_choice_items(obs_property_t *list, const struct ocean_param *param,
			     const struct ocean_settings *settings)
{
	/* `custom` only labels a recipe, so choosing it would do nothing. */
	for (const char *const *name = param->names; *name; name++)
		if (strcmp(*name, "custom") != 0 || *name == get_choice_name(settings, param))
			obs_property_list_add_string(list, get_display_name(param->key, *name), *name);
}

/* The dialog would otherwise select the first item in place of a name that a newer version has saved. */
static void add_unknown_choice_item(obs_property_t *list, const struct ocean_param *param, const struct source *source)
{
	obs_data_t *data = obs_source_get_settings(source->handle);
	struct data_value saved = data_read_value(data, param->key);
	if (saved.text && !find_choice_name(param, saved.text))
		obs_property_list_add_string(list, saved.text, saved.text);
	data_value_free(&saved);
	obs_data_release(data);
}

static obs_property_t *add_control(obs_properties_t *group, const struct ocean_param *param,
				   struct dialog_builder *builder)
{
	const char *key = param->key, *label = obs_module_text(key);
	char suffix[32];
	snprintf(suffix, sizeof(suffix), "%s%s", *param->unit && strcmp(param->unit, "°") != 0 ? " " : "", param->unit);
	obs_property_t *control;
	if (param->type == OCEAN_PARAM_NUMBER) {
		control = obs_properties_add_float_slider(group, key, label, param->min, param->max, param->step);
		obs_property_float_set_suffix(control, suffix);
	} else if (param->type == OCEAN_PARAM_INTEGER) {
		control = obs_properties_add_int(group, key, label, (int)param->min, (int)param->max, (int)param->step);
		obs_property_int_set_suffix(control, suffix);
	} else if (param->type == OCEAN_PARAM_SWITCH) {
		control = obs_properties_add_bool(group, key, label);
	} else {
		control = obs_properties_add_list(group, key, label, OBS_COMBO_TYPE_LIST, OBS_COMBO_FORMAT_STRING);
		if (param == get_preset_param()) {
			add_preset_items(control, builder);
		} else {
			add_choice_items(control, param, builder->state.settings.values);
			if (builder->source)
				add_unknown_choice_item(control, param, builder->source);
		}
	}
	return control;
}

static void add_forecast_notes(obs_properties_t *group, const char *key, const struct dialog_builder *builder)
{
	const struct ocean_settings *settings = builder->state.settings.values;
	const struct ocean_forecast *forecast = &builder->forecast;
	char force[16], height[32], loop[32];
	snprintf(force, sizeof(force), "%d", forecast->beaufort);
	snprintf(height, sizeof(height), "%.1f", forecast->wave_height_m);
	snprintf(loop, sizeof(loop), "%.0f", forecast->shortest_loop_s);
	const char *const arguments[4] = {force, get_display_name("beaufort", force), height, loop};
	double loop_s = get_setting(settings, "loop_s");
	if (strcmp(key, "wind_speed_mps") == 0)
		add_note(group, "wind_note", OBS_TEXT_INFO_NORMAL, format_localized_array("note.wind", arguments));
	if (strcmp(key, "loop_s") == 0 && loop_s > 0)
		add_note(group, "loop_note",
			 loop_s < forecast->shortest_loop_s ? OBS_TEXT_INFO_WARNING : OBS_TEXT_INFO_NORMAL,
			 format_localized_array("note.loop", arguments));

	/* Beside both of the controls that cause it. */
	bool is_day_mode = strcmp(key, "day_mode") == 0;
	char *day_warning = is_day_mode || strcmp(key, "loop_s") == 0 ? format_loop_day_warning(settings) : nullptr;
	if (day_warning)
		add_note(group, is_day_mode ? "day_note" : "loop_day_note", OBS_TEXT_INFO_WARNING, day_warning);
}

static void add_list_controls(obs_properties_t *group, const char *key, const struct dialog_builder *builder)
{
	const struct ocean_settings *settings = builder->state.settings.values;
	if (strcmp(key, "playlist") == 0) {
		add_playlist_controls(group, builder->source, settings);
	} else if (strcmp(key, "triggers") == 0) {
		add_trigger_controls(group, builder->source, settings);
	} else if (strcmp(key, "billboards") == 0) {
		add_billboard_source_list(group, builder->source);
		add_chooser_button(group, builder->source, "billboard.add_image");
		add_billboard_editor(group, builder->source, settings);
	} else if (!is_playlist_on(settings)) {
		add_chooser_button(group, builder->source, "own.recipe");
		add_recipe_note(group, builder->source);
		if (builder->state.seafloor_warning.status)
			add_note(group, "floor_note", OBS_TEXT_INFO_WARNING,
				 bstrdup(builder->state.seafloor_warning.message));
	}
}

static void add_param(obs_properties_t *group, const struct ocean_param *param, struct dialog_builder *builder)
{
	if (param->type == OCEAN_PARAM_LIST)
		add_list_controls(group, param->key, builder);
	if (param->type >= OCEAN_PARAM_TEXT)
		return;
	obs_property_t *control = add_control(group, param, builder);
	/* The first controls are only disabled, so that adding a playlist does not shift the dialog. */
	bool is_replaced = is_param_replaced_by_playlist(param, builder->state.settings.values),
	     is_visible = is_param_applicable(param, builder->state.settings.values) &&
			  (!is_replaced || !builder->is_in_group);
	obs_property_set_long_description(control, get_display_name("tip", param->key));
	obs_property_set_visible(control, is_visible);
	obs_property_set_enabled(control, !is_replaced);
	if (is_visible)
		add_forecast_notes(group, param->key, builder);
}

static bool restart_countdown(obs_properties_t *properties, obs_property_t *button, void *source)
{
	struct source_list targets;
	if (find_targets(nullptr, source, true, &targets, &(struct ocean_error){}))
		for (size_t i = 0; i < targets.count; i++)
			sequence_restart_countdown(targets.items[i]->sequence);
	source_list_free(&targets);
	return false;
}

static bool has_visible_control(obs_properties_t *group)
{
	obs_property_t *control = obs_properties_first(group);
	while (control && !obs_property_visible(control))
		obs_property_next(&control);
	return control;
}

static void add_group(obs_properties_t *properties, const char *name, struct dialog_builder *builder)
{
	obs_properties_t *group = obs_properties_create();
	if (strcmp(name, "own") == 0) {
		add_preset_controls(group, builder->source, builder->has_user_preset);
		add_chooser_button(group, builder->source, "own.import");
		add_chooser_button(group, builder->source, "own.export");
	}
	for_each_param (param) {
		const char *group_name = param->effect == OCEAN_EFFECT_SETTINGS ? param->key : param->group;
		if (strcmp(group_name, name) == 0 && !obs_properties_get(properties, param->key))
			add_param(group, param, builder);
	}
	const struct ocean_settings *settings = builder->state.settings.values;
	if (strcmp(name, "countdown") == 0)
		add_button(group, builder->source, "cue.restart_countdown", restart_countdown,
			   !has_choice(settings, "countdown", "none") &&
				   get_setting(settings, "countdown_uses_clock") == 0);
	/* A checkable group is disabled until it is checked. */
	char key[32];
	snprintf(key, sizeof(key), "obs_group_%s", name);
	obs_property_t *control =
		obs_properties_add_group(properties, key, get_display_name("group", name),
					 strcmp(name, "advanced") == 0 ? OBS_GROUP_CHECKABLE : OBS_GROUP_NORMAL, group);
	obs_property_set_visible(control, has_visible_control(group));
}

static bool dismiss_rejections(obs_properties_t *properties, obs_property_t *button, void *source)
{
	struct settings_store *store = ((struct source *)source)->store;
	store_begin_edit(store)->discards_rejections = true;
	store_commit_edit(store);
	return false;
}

static void add_rejections(obs_properties_t *properties, const struct dialog_builder *builder)
{
	struct dstr lines = {};
	for (size_t i = 0; i < builder->state.rejections.count; i++) {
		char *line = format_localized_text("status.bad_setting", builder->state.rejections.items[i].message);
		dstr_catf(&lines, "%s%s", i ? "\n" : "", line);
		bfree(line);
	}
	if (!lines.array)
		return;
	add_note(properties, "rejections", OBS_TEXT_INFO_WARNING, lines.array);
	obs_properties_add_button2(properties, "own.dismiss", obs_module_text("own.dismiss"), dismiss_rejections,
				   builder->source);
}

static void add_status(obs_properties_t *properties, const struct dialog_builder *builder)
{
	const struct render_status status = worker_get_status(builder->source->worker);
	bool is_degraded = status.sharing.mode == SHARING_CPU_COPY || status.is_cpu_driver || status.is_short_of_memory;
	add_note(properties, "status",
		 status.failure.status ? OBS_TEXT_INFO_ERROR
		 : is_degraded         ? OBS_TEXT_INFO_WARNING
				       : OBS_TEXT_INFO_NORMAL,
		 format_status(&status));
	add_rejections(properties, builder);
	if (!has_choice(builder->state.settings.values, "view", "final"))
		add_note(properties, "view_note", OBS_TEXT_INFO_WARNING, format_localized_text("note.view"));
	if (is_playlist_on(builder->state.settings.values))
		add_note(properties, "playlist_note", OBS_TEXT_INFO_NORMAL, format_localized_text("note.playlist"));
}

/* A property list may outlive its source. */
struct dialog_lifetime {
	obs_weak_source_t *source;
	bool is_chooser_page;
};

static void handle_dialog_closed(void *context)
{
	struct dialog_lifetime *lifetime = context;
	obs_source_t *handle = obs_weak_source_get_source(lifetime->source);
	struct source *source = get_ocean_source(handle);
	if (source) {
		source->dialog.open_count--;
		if (lifetime->is_chooser_page && atomic_fetch_sub(&source->dialog.chooser_page_count, 1) == 1)
			source->dialog.chooser = nullptr;
	}
	obs_source_release(handle);
	obs_weak_source_release(lifetime->source);
	bfree(lifetime);
}

static void track_lifetime(obs_properties_t *properties, struct source *source, bool is_chooser_page)
{
	const struct dialog_lifetime lifetime = {obs_source_get_weak_source(source->handle), is_chooser_page};
	source->dialog.open_count++;
	source->dialog.chooser_page_count += is_chooser_page;
	obs_properties_set_param(properties, bmemdup(&lifetime, sizeof(lifetime)), handle_dialog_closed);
}

static bool get_dialog_state(struct source *source, struct store_state *state)
{
	if (!source) {
		*state = (struct store_state){.settings.values = ocean_settings_create()};
		return state->settings.values;
	}
	/* The dialog reads the settings object next, so what is waiting there has to be resolved. */
	store_flush(source->store);
	return store_get_state(source->store, state);
}

obs_properties_t *properties_create(void *context)
{
	struct dialog_builder builder = {context};
	obs_properties_t *properties = obs_properties_create();
	bool is_chooser_page = builder.source && add_chooser_page(properties, builder.source);
	if (builder.source)
		track_lifetime(properties, builder.source, is_chooser_page);
	if (is_chooser_page || !get_dialog_state(builder.source, &builder.state))
		return properties;
	builder.forecast = ocean_forecast(builder.state.settings.values);
	if (builder.source)
		add_status(properties, &builder);
	for (size_t i = 0; i < COUNT_OF(first_keys); i++)
		add_param(properties, ocean_param_find(first_keys[i]), &builder);
	builder.is_in_group = true;
	for (size_t i = 0; i < COUNT_OF(groups); i++)
		add_group(properties, groups[i], &builder);
	store_state_free(&builder.state);
	return properties;
}
