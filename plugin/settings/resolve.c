#include "resolve.h"

#include "input.h"
#include "names.h"
#include "text.h"

#include <math.h>

enum value_role : uint8_t {
	ROLE_KEPT,     /* not part of this update */
	ROLE_RESTORED, /* part of a saved state, where a preset, camera or floor is only a name */
	ROLE_EDITED,   /* chosen by the sender, and applied as in a settings file */
};

struct resolver {
	struct data_snapshot *input;
	struct resolve_context context;
	struct settings_draft *draft;
	enum value_role roles[OCEAN_MAX_PARAMS];
	bool is_reset;              /* the input replaces the settings, so absent keys take their defaults */
	bool is_full_state;         /* a reset, or an object that came with checksums */
	bool has_all_spectrum_keys; /* enough to do without a preset that no longer exists */
	bool is_from_other_version; /* so an absent key is one that it did not have */
};

/* Release 0.2.0 saved "PRESET/CAMERA/FLOOR" as last applied, in place of the checksums. */
static bool has_edited_legacy_preset(const struct data_snapshot *input)
{
	const char *applied = input->checksums.text, *preset = input->values[0].text;
	const char *separator = applied ? strchr(applied, '/') : nullptr;
	return separator && preset &&
	       !(applied + strlen(preset) == separator && strncmp(applied, preset, strlen(preset)) == 0);
}

/* A sent value is restored if it matches `saved_checksums`. With nullptr, every one is. */
static void mark_restored_values(struct resolver *resolver, const struct checksums *computed,
				 const char *saved_checksums)
{
	resolver->is_full_state = true;
	for_each_param (param) {
		enum value_role *role = &resolver->roles[get_param_index(param)];
		if (*role == ROLE_EDITED && (!saved_checksums || checksums_match(computed, saved_checksums, param)))
			*role = ROLE_RESTORED;
	}
}

/* For an input without valid checksums. It may be a saved state from another version, or one that a client has fetched
 * and stripped. */
static void classify_without_checksums(struct resolver *resolver, const struct checksums *computed)
{
	bool has_all_preset_keys = true;
	resolver->has_all_spectrum_keys = true;
	for_each_param (param) {
		bool is_sent = resolver->roles[get_param_index(param)] == ROLE_EDITED;
		resolver->has_all_spectrum_keys &= is_sent || param->effect != OCEAN_EFFECT_SPECTRUM;
		has_all_preset_keys &= is_sent || !ocean_param_is_in_preset(param);
	}
	resolver->is_from_other_version =
		resolver->is_full_state && resolver->has_all_spectrum_keys && resolver->input->checksums.text;
	if (resolver->is_from_other_version || (has_all_preset_keys && resolver->is_full_state)) {
		mark_restored_values(resolver, computed, nullptr);
		if (has_edited_legacy_preset(resolver->input))
			resolver->roles[0] = ROLE_EDITED;
	} else if (has_all_preset_keys) {
		const struct checksums *fetched = checksum_history_find(resolver->context.history, computed);
		if (fetched)
			mark_restored_values(resolver, computed, fetched->text);
	}
}

static void classify_values(struct resolver *resolver)
{
	const struct data_snapshot *input = resolver->input, *previous = resolver->context.previous;
	resolver->is_reset = !previous || is_input_incomplete(input);
	resolver->is_full_state = resolver->is_reset || data_value_has_arrived(&input->checksums, &previous->checksums);
	for_each_param (param) {
		size_t index = get_param_index(param);
		const struct data_value *value = &input->values[index];
		if (value->type != OBS_DATA_NULL &&
		    (resolver->is_reset || data_value_has_arrived(value, &previous->values[index])))
			resolver->roles[index] = ROLE_EDITED;
	}
	const struct checksums computed = checksums_compute(input);
	if (resolver->is_full_state && checksums_are_valid(&computed, input))
		mark_restored_values(resolver, &computed, input->checksums.text);
	else
		classify_without_checksums(resolver, &computed);
}

static bool apply_list(const struct resolver *resolver, const struct ocean_param *param, struct ocean_error *error)
{
	size_t index = get_param_index(param);
	struct data_value *value = &resolver->input->values[index];
	struct ocean_settings *values = resolver->draft->settings.values;
	const struct resolve_context *context = &resolver->context;
	bool ok = true;
	/* Undo copies the list, which need not be parsed again. */
	if (context->previous && value->digest == context->previous->values[index].digest &&
	    context->previous->values[index].list_value == ocean_settings_get(context->last_valid->values, param)) {
		ocean_settings_copy_value(values, context->last_valid->values, param);
	} else {
		char *json = data_value_get_json(value);
		ok = ocean_settings_set_text(values, param, json, error);
		bfree(json);
	}
	value->list_value = ok ? ocean_settings_get(values, param) : NAN;
	return ok;
}

/* For any key but `preset`. A camera or a floor also writes its values. */
static bool apply_value(const struct resolver *resolver, const struct ocean_param *param, struct ocean_settings *values,
			struct ocean_error *error)
{
	const struct data_value *value = &resolver->input->values[get_param_index(param)];
	if (value->type == OBS_DATA_STRING) {
		const char *choice_name = param->names ? find_choice_name(param, value->text) : nullptr;
		return ocean_settings_set_text(values, param, choice_name ? choice_name : value->text, error);
	}
	if (value->type == OBS_DATA_ARRAY && param->type == OCEAN_PARAM_LIST)
		return apply_list(resolver, param, error);
	if (value->type == OBS_DATA_NUMBER || (value->type == OBS_DATA_BOOLEAN && param->type == OCEAN_PARAM_SWITCH))
		return ocean_settings_set(values, param, value->number, error);
	return set_localized_error(error, "status.wrong_type", param->key);
}

static bool apply_name_only(const struct resolver *resolver, const struct ocean_param *param, struct ocean_error *error)
{
	struct named_settings *settings = &resolver->draft->settings;
	const char *text = resolver->input->values[get_param_index(param)].text;
	if (param == get_preset_param()) {
		if (!text || strlen(text) >= OCEAN_PRESET_NAME_BYTES)
			return set_localized_error(error, "status.unknown_preset", text);
		set_preset_name(settings, text);
		return true;
	}
	struct ocean_settings *scratch = ocean_settings_create();
	bool ok = scratch ? apply_value(resolver, param, scratch, error)
			  : set_localized_error(error, "status.out_of_memory", "");
	if (ok)
		ocean_settings_copy_value(settings->values, scratch, param);
	ocean_settings_destroy(scratch);
	return ok;
}

static bool apply_preset(const struct resolver *resolver, struct ocean_error *error)
{
	const char *name = resolver->input->values[0].text;
	struct preset preset;
	if (!name)
		return set_localized_error(error, "status.wrong_type", "preset");
	if (presets_find(name, &preset, error))
		return draft_apply_preset(resolver->draft, &preset, error);
	return resolver->is_reset && resolver->has_all_spectrum_keys &&
	       apply_name_only(resolver, get_preset_param(), error);
}

static bool apply_key(const struct resolver *resolver, const struct ocean_param *param, struct ocean_error *error)
{
	return param == get_preset_param() ? apply_preset(resolver, error)
					   : apply_value(resolver, param, resolver->draft->settings.values, error);
}

static void record_result(const struct resolver *resolver, const struct ocean_param *param, bool ok,
			  const struct ocean_error *error)
{
	struct settings_draft *draft = resolver->draft;
	const struct named_settings *last_valid = resolver->context.last_valid;
	draft->is_accepted[get_param_index(param)] = ok;
	if (ok)
		return;
	obs_data_set_string(draft->rejections, param->key, error->message);
	if (resolver->is_reset && last_valid && param->effect != OCEAN_EFFECT_SETTINGS)
		ocean_settings_copy_value(draft->settings.values, last_valid->values, param);
}

/* Sending the name that is already set changes nothing, unless it is `none` while there is a floor. */
static bool is_current_choice(const struct resolver *resolver, const struct ocean_param *param)
{
	const struct named_settings *settings = &resolver->draft->settings;
	const char *text = resolver->input->values[get_param_index(param)].text;
	struct preset preset;
	if (resolver->is_full_state || !text)
		return false;
	if (param == get_preset_param())
		return strcmp(text, settings->preset.text) == 0 ||
		       (presets_find(text, &preset, &(struct ocean_error){}) &&
			strcmp(preset.name.text, settings->preset.text) == 0);
	const char *name = find_choice_name(param, text);
	return name == get_choice_name(settings->values, param) &&
	       !(strcmp(name, "none") == 0 && has_seafloor(settings->values));
}

static void apply_restored_values(const struct resolver *resolver)
{
	struct ocean_error error;
	/* The choices give the values of keys that are absent or invalid. */
	for_each_param (param)
		if (resolver->is_reset && param->effect == OCEAN_EFFECT_SETTINGS &&
		    resolver->roles[get_param_index(param)] == ROLE_RESTORED)
			apply_key(resolver, param, &error);
	/* An older scene gains no rain or the like from the preset that it names. */
	for_each_param (param)
		if (resolver->is_from_other_version && resolver->is_reset && param->type == OCEAN_PARAM_NUMBER &&
		    ocean_param_is_in_preset(param) && resolver->roles[get_param_index(param)] == ROLE_KEPT)
			ocean_settings_set(resolver->draft->settings.values, param, param->initial, nullptr);
	for_each_param (param)
		if (resolver->roles[get_param_index(param)] == ROLE_RESTORED)
			record_result(resolver, param,
				      param->effect == OCEAN_EFFECT_SETTINGS ? apply_name_only(resolver, param, &error)
									     : apply_key(resolver, param, &error),
				      &error);
}

static void apply_edited_values(const struct resolver *resolver)
{
	bool has_new_preset = false;
	for_each_param (param) {
		size_t index = get_param_index(param);
		if (resolver->roles[index] != ROLE_EDITED)
			continue;
		struct ocean_error error;
		bool is_skipped =
			param->effect == OCEAN_EFFECT_SETTINGS && !has_new_preset && is_current_choice(resolver, param);
		bool ok = is_skipped || apply_key(resolver, param, &error);
		has_new_preset |= index == 0 && ok && !is_skipped;
		record_result(resolver, param, ok, &error);
		resolver->draft->is_restored = false;
	}
}

static bool is_edited(const struct resolver *resolver, const char *key)
{
	return resolver->roles[get_param_index(ocean_param_find(key))] == ROLE_EDITED;
}

/* Switching the lock on holds the exposure where it is, unless the sender gave a value too. */
static void meter_exposure(const struct resolver *resolver)
{
	struct ocean_settings *values = resolver->draft->settings.values;
	const struct ocean_param *param = ocean_param_find("locked_ev100");
	double metered_ev100 = resolver->context.metered_ev100;
	if (!isnan(metered_ev100) && is_edited(resolver, "exposure_lock") && !is_edited(resolver, param->key) &&
	    get_setting(values, "exposure_lock") > get_setting(resolver->context.last_valid->values, "exposure_lock"))
		set_setting(values, param->key, fmin(fmax(round(100 * metered_ev100) / 100, param->min), param->max));
}

/* A saved clock can be extrapolated only with the rates that were saved beside it. */
static bool can_restore_clock(const struct resolver *resolver)
{
	static const char *const rate_keys[] = {"day_length_s", "time_scale",       "paused",
						"loop_s",       "weather_period_s", "playlist"};
	bool can_restore = resolver->is_full_state && resolver->input->has_clock;
	for (size_t i = 0; i < COUNT_OF(rate_keys); i++)
		can_restore &= !is_edited(resolver, rate_keys[i]);
	return can_restore;
}

/* They belong to the current preset, and so last through a restored state unless that names another. */
static void restore_preset_overrides(const struct resolver *resolver)
{
	struct named_settings *settings = &resolver->draft->settings;
	const struct named_settings *last_valid = resolver->context.last_valid;
	if (last_valid &&
	    (resolver->roles[0] != ROLE_RESTORED || strcmp(settings->preset.text, last_valid->preset.text) == 0))
		memcpy(settings->overrides, last_valid->overrides, sizeof(settings->overrides));
	else
		memset(settings->overrides, 0, sizeof(settings->overrides));
}

void resolve_input(struct data_snapshot *input, struct resolve_context context, struct settings_draft *draft)
{
	struct resolver resolver = {input, context, draft};
	classify_values(&resolver);
	for_each_param (param) {
		size_t index = get_param_index(param);
		if (!resolver.is_reset && resolver.roles[index] == ROLE_KEPT)
			input->values[index].list_value = context.previous->values[index].list_value;
	}
	if (resolver.is_reset)
		set_initial_values(&draft->settings);
	draft->is_restored = true;
	apply_restored_values(&resolver);
	restore_preset_overrides(&resolver);
	apply_edited_values(&resolver);
	meter_exposure(&resolver);
	draft->restores_clock = can_restore_clock(&resolver);
}
