#include "preset_properties.h"

#include "notes.h"
#include "text.h"

#include <util/dstr.h>

static const char name_key[] = "obs_preset_name";

enum note_flags : uint8_t {
	NOTE_NORMAL = 0,
	NOTE_WARNING = 1,
	NOTE_OF_RECIPE = 2
};

/* Replaces the note, and any question with `pending` or none. The next tick rebuilds the dialog, since doing so here
 * would free the control that is calling. */
static void set_note(struct source *source, unsigned flags, const char *locale_key, const char *argument,
		     const struct pending_action *pending)
{
	struct dialog_state *dialog = &source->dialog;
	pthread_mutex_lock(&dialog->mutex);
	bfree(dialog->file_note);
	dialog->file_note = locale_key ? format_localized_text(locale_key, argument) : nullptr;
	dialog->is_note_warning = flags & NOTE_WARNING;
	dialog->is_note_of_recipe = flags & NOTE_OF_RECIPE;
	dialog->pending = pending ? *pending : (struct pending_action){};
	pthread_mutex_unlock(&dialog->mutex);
	dialog->chooser = nullptr;
	dialog->needs_rebuild = true;
	/* The action may have saved or deleted a preset of the playlist. */
	sequence_request_reload(source->sequence);
}

void clear_file_note(struct source *source)
{
	set_note(source, NOTE_NORMAL, nullptr, nullptr, nullptr);
}

static void report_failure(struct source *source, const struct ocean_error *error)
{
	set_note(source, NOTE_WARNING, "own.failed", error->message, nullptr);
}

static bool read_import(const struct pending_action *action, struct settings_draft *draft, struct ocean_error *error)
{
	struct preset file = {};
	snprintf(file.path, sizeof(file.path), "%s", action->import_path);
	return draft_apply_preset(draft, &file, error);
}

/* It writes the sea as it is now, which may have changed since the user was asked. */
static void write_file(struct source *source, const struct pending_action *action)
{
	struct ocean_error error;
	struct settings_draft *draft = store_begin_edit(source->store);
	bool ok = (action->type != PENDING_IMPORT || read_import(action, draft, &error)) &&
		  ocean_settings_write_preset(draft->settings.values, action->target.path, &error);
	if (!ok || action->type == PENDING_EXPORT) {
		store_cancel_edit(source->store);
	} else {
		obs_data_t *data = obs_source_get_settings(source->handle);
		obs_data_unset_user_value(data, name_key);
		obs_data_release(data);
		draft->settings.preset = action->target.name;
		store_commit_edit(source->store);
	}
	if (!ok)
		report_failure(source, &error);
	else if (action->type == PENDING_EXPORT)
		set_note(source, NOTE_NORMAL, "own.exported", action->target.path, nullptr);
	else
		set_note(source, NOTE_NORMAL, "own.saved", action->target.name.text, nullptr);
}

static void write_or_confirm(struct source *source, const struct pending_action *action)
{
	if (os_file_exists(action->target.path))
		set_note(source, NOTE_WARNING, "own.exists",
			 action->type == PENDING_EXPORT ? action->target.path : action->target.name.text, action);
	else
		write_file(source, action);
}

/* Under the name that the user has typed, or else `default_name`. */
static void save_as_preset(struct source *source, struct pending_action *action, const char *default_name)
{
	obs_data_t *data = obs_source_get_settings(source->handle);
	struct dstr name = {};
	dstr_copy(&name, obs_data_get_string(data, name_key));
	dstr_depad(&name);
	obs_data_release(data);
	if (!name.len) {
		dstr_copy(&name, default_name);
		dstr_depad(&name);
	}
	struct ocean_error error;
	if (presets_find_for_saving(name.len ? name.array : "", &action->target, &error))
		write_or_confirm(source, action);
	else
		report_failure(source, &error);
	dstr_free(&name);
}

static struct preset_name get_current_preset(struct source *source)
{
	const struct preset_name name = store_begin_edit(source->store)->settings.preset;
	store_cancel_edit(source->store);
	return name;
}

static bool save_preset(obs_properties_t *properties, obs_property_t *button, void *source)
{
	const struct preset_name current = get_current_preset(source);
	struct preset preset;
	bool is_built_in = presets_find(current.text, &preset, &(struct ocean_error){}) && !*preset.path;
	save_as_preset(source, &(struct pending_action){PENDING_SAVE}, is_built_in ? "" : current.text);
	return false;
}

static bool request_deletion(obs_properties_t *properties, obs_property_t *button, void *source)
{
	const struct preset_name current = get_current_preset(source);
	struct pending_action action = {PENDING_DELETE};
	if (presets_find(current.text, &action.target, &(struct ocean_error){}) && *action.target.path)
		set_note(source, NOTE_WARNING, "own.delete_question", action.target.name.text, &action);
	else
		set_note(source, NOTE_WARNING, "own.not_deleted", current.text, nullptr);
	return false;
}

/* Each button confirms only its own kind of question. */
static bool confirm_action(obs_properties_t *properties, obs_property_t *button, void *context)
{
	struct source *source = context;
	bool confirms_deletion = strcmp(obs_property_name(button), "own.confirm_delete") == 0;
	pthread_mutex_lock(&source->dialog.mutex);
	const struct pending_action action = source->dialog.pending;
	bool is_confirmed = action.type != PENDING_NONE && (action.type == PENDING_DELETE) == confirms_deletion;
	if (is_confirmed)
		source->dialog.pending.type = PENDING_NONE;
	pthread_mutex_unlock(&source->dialog.mutex);
	if (is_confirmed && !confirms_deletion)
		write_file(source, &action);
	else if (is_confirmed && os_unlink(action.target.path) == 0)
		set_note(source, NOTE_NORMAL, "own.deleted", action.target.name.text, nullptr);
	else if (is_confirmed)
		set_note(source, NOTE_WARNING, "own.not_deleted", action.target.name.text, nullptr);
	return false;
}

static bool cancel_action(obs_properties_t *properties, obs_property_t *button, void *source)
{
	clear_file_note(source);
	return false;
}

static bool restore_preset(obs_properties_t *properties, obs_property_t *button, void *context)
{
	struct source *source = context;
	struct settings_draft *draft = store_begin_edit(source->store);
	struct preset preset;
	struct ocean_error error;
	if (presets_find(draft->settings.preset.text, &preset, &error) && draft_apply_preset(draft, &preset, &error)) {
		store_commit_edit(source->store);
		clear_file_note(source);
	} else {
		store_cancel_edit(source->store);
		set_note(source, NOTE_WARNING, "own.not_restored", error.message, nullptr);
	}
	return false;
}

void import_preset(struct source *source, const char *path)
{
	struct pending_action action = {PENDING_IMPORT};
	snprintf(action.import_path, sizeof(action.import_path), "%s", path);
	/* Read once here too, so that a broken file is reported before any question. */
	struct ocean_error error;
	bool is_readable = read_import(&action, store_begin_edit(source->store), &error);
	store_cancel_edit(source->store);
	if (!is_readable) {
		report_failure(source, &error);
		return;
	}
	const char *file_name = path + strlen(path), *extension = os_get_path_extension(path);
	while (file_name > path && !strchr("/\\", file_name[-1]))
		file_name--;
	char *stem = bstrdup_n(file_name, extension ? (size_t)(extension - file_name) : strlen(file_name));
	save_as_preset(source, &action, stem);
	bfree(stem);
}

void export_preset(struct source *source, const char *path)
{
	struct pending_action action = {PENDING_EXPORT};
	snprintf(action.target.path, sizeof(action.target.path), "%s%s", path,
		 os_get_path_extension(path) ? "" : ".json");
	write_or_confirm(source, &action);
}

static void copy_seafloor(struct settings_draft *draft, const struct ocean_settings *recipe)
{
	for_each_param (param) {
		bool is_given_depth =
			strcmp(param->key, "depth_m") == 0 && ocean_settings_get(recipe, param) != param->initial;
		if (param->effect == OCEAN_EFFECT_FLOOR || is_given_depth) {
			ocean_settings_copy_value(draft->settings.values, recipe, param);
			draft->is_accepted[get_param_index(param)] = true;
		}
	}
	ocean_settings_set_text(draft->settings.values, ocean_param_find("floor"), "custom", nullptr);
}

/* The recipe is saved in the scene, so the file is not needed afterwards. */
void load_recipe(struct source *source, const char *path)
{
	struct ocean_error error = {.message = "out of memory"};
	struct ocean_settings *recipe = ocean_settings_create();
	bool ok = recipe && ocean_settings_read_file(recipe, path, &error) &&
		  (has_seafloor(recipe) || set_localized_error(&error, "status.no_recipe", ""));
	if (ok) {
		copy_seafloor(store_begin_edit(source->store), recipe);
		store_commit_edit(source->store);
	}
	set_note(source, NOTE_WARNING | NOTE_OF_RECIPE, ok ? nullptr : "status.bad_recipe", error.message, nullptr);
	ocean_settings_destroy(recipe);
}

/* Returns the type of the question that is open. */
static enum pending_type add_file_note(obs_properties_t *group, struct source *source, const char *name,
				       bool is_of_recipe)
{
	if (!source)
		return PENDING_NONE;
	struct dialog_state *dialog = &source->dialog;
	pthread_mutex_lock(&dialog->mutex);
	if (dialog->file_note && dialog->is_note_of_recipe == is_of_recipe)
		add_note(group, name, dialog->is_note_warning ? OBS_TEXT_INFO_WARNING : OBS_TEXT_INFO_NORMAL,
			 bstrdup(dialog->file_note));
	enum pending_type type = dialog->pending.type;
	pthread_mutex_unlock(&dialog->mutex);
	return type;
}

void add_preset_controls(obs_properties_t *group, struct source *source, bool has_user_preset)
{
	enum pending_type question = add_file_note(group, source, "preset_note", false);
	bool asks_to_delete = question == PENDING_DELETE, asks_to_replace = question != PENDING_NONE && !asks_to_delete;
	add_button(group, source, "own.replace", confirm_action, asks_to_replace);
	add_button(group, source, "own.keep", cancel_action, asks_to_replace);
	add_button(group, source, "own.confirm_delete", confirm_action, asks_to_delete);
	add_button(group, source, "own.cancel_delete", cancel_action, asks_to_delete);
	obs_properties_add_text(group, name_key, obs_module_text(name_key), OBS_TEXT_DEFAULT);
	add_button(group, source, "own.save", save_preset, true);
	add_button(group, source, "own.drop_tweaks", restore_preset, true);
	add_button(group, source, "own.delete", request_deletion, has_user_preset && !asks_to_delete);
}

void add_recipe_note(obs_properties_t *group, struct source *source)
{
	add_file_note(group, source, "recipe_note", true);
}
