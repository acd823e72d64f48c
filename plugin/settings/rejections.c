#include "rejections.h"

void rejections_init(struct rejections *rejections)
{
	*rejections = (struct rejections){obs_data_create(), obs_data_create(), obs_data_create(), obs_data_create()};
}

void rejections_free(struct rejections *rejections)
{
	obs_data_release(rejections->by_key);
	obs_data_release(rejections->by_unknown_key);
	obs_data_release(rejections->preserved_keys);
	obs_data_release(rejections->discarded_keys);
}

static void log_if_new(struct rejections *rejections, obs_data_t *old_messages, const char *key, const char *message,
		       obs_source_t *source)
{
	if (strcmp(obs_data_get_string(old_messages, key), message) != 0 && log_limiter_take(&rejections->log_limiter))
		log_message(LOG_WARNING, "'%s' ignores a setting: %s", get_source_name(source), message);
}

static bool is_corrected(const struct ocean_param *param, const struct settings_draft *draft,
			 const struct named_settings *old_settings)
{
	if (draft->discards_rejections || draft->is_accepted[get_param_index(param)] ||
	    (draft->has_applied_preset && ocean_param_is_in_preset(param)))
		return true;
	return param == get_preset_param() ? strcmp(draft->settings.preset.text, old_settings->preset.text) != 0
					   : ocean_settings_get(draft->settings.values, param) !=
						     ocean_settings_get(old_settings->values, param);
}

static void update_values(struct rejections *rejections, const struct settings_draft *draft,
			  const struct named_settings *old_settings, obs_source_t *source)
{
	for_each_param (param) {
		const char *message = obs_data_get_string(draft->rejections, param->key);
		bool is_repeated = strcmp(obs_data_get_string(rejections->by_key, param->key), message) == 0;
		if (*message && !is_repeated) {
			log_if_new(rejections, rejections->by_key, param->key, message, source);
			obs_data_set_string(rejections->by_key, param->key, message);
			obs_data_erase(rejections->preserved_keys, param->key);
		} else if (!*message && !is_repeated && is_corrected(param, draft, old_settings)) {
			obs_data_erase(rejections->by_key, param->key);
			obs_data_erase(rejections->preserved_keys, param->key);
		}
	}
}

static bool is_misspelling_corrected(const struct rejections *rejections, const char *key,
				     const struct settings_draft *draft)
{
	const struct ocean_param *suggestion = ocean_param_suggest(key);
	return suggestion && draft->is_accepted[get_param_index(suggestion)] && !draft->is_restored &&
	       obs_data_has_user_value(rejections->by_unknown_key, key) && !rejections_is_preserved(rejections, key);
}

static void update_unknown_keys(struct rejections *rejections, const struct settings_draft *draft,
				const struct data_snapshot *input, obs_source_t *source)
{
	obs_data_t *messages = obs_data_create();
	struct ocean_error error;
	for_each_item (item, input->unknown_keys) {
		const char *key = obs_data_item_get_name(item);
		if (draft->discards_rejections || is_misspelling_corrected(rejections, key, draft))
			obs_data_set_bool(rejections->discarded_keys, key, true);
		else if (!ocean_key_check(key, &error))
			obs_data_set_string(messages, key, error.message);
	}
	if (input->format > OCEAN_SETTINGS_FORMAT && draft->discards_rejections)
		obs_data_set_bool(rejections->discarded_keys, "format", true);
	else if (input->format > OCEAN_SETTINGS_FORMAT)
		obs_data_set_string(messages, "format", obs_module_text("status.newer_format"));
	for_each_item (item, messages)
		log_if_new(rejections, rejections->by_unknown_key, obs_data_item_get_name(item),
			   obs_data_item_get_string(item), source);
	obs_data_release(rejections->by_unknown_key);
	rejections->by_unknown_key = messages;
}

void rejections_update(struct rejections *rejections, const struct settings_draft *draft,
		       const struct named_settings *old_settings, const struct data_snapshot *input,
		       obs_source_t *source)
{
	obs_data_release(rejections->discarded_keys);
	rejections->discarded_keys = obs_data_create();
	update_values(rejections, draft, old_settings, source);
	update_unknown_keys(rejections, draft, input, source);
}

void rejections_preserve_all(struct rejections *rejections)
{
	obs_data_apply(rejections->preserved_keys, rejections->by_key);
	obs_data_apply(rejections->preserved_keys, rejections->by_unknown_key);
}

bool rejections_is_preserved(const struct rejections *rejections, const char *key)
{
	return obs_data_has_user_value(rejections->preserved_keys, key);
}

static void append_messages(struct rejection_list *list, obs_data_t *messages)
{
	for_each_item (item, messages) {
		list->items = brealloc(list->items, (list->count + 1) * sizeof(*list->items));
		struct rejection *rejection = memset(&list->items[list->count++], 0, sizeof(*rejection));
		snprintf(rejection->key, sizeof(rejection->key), "%s", obs_data_item_get_name(item));
		snprintf(rejection->message, sizeof(rejection->message), "%s", obs_data_item_get_string(item));
		sanitize_text(rejection->message);
	}
}

struct rejection_list rejections_list(const struct rejections *rejections)
{
	struct rejection_list list = {};
	append_messages(&list, rejections->by_key);
	append_messages(&list, rejections->by_unknown_key);
	return list;
}
