#include "input.h"

#include <jansson.h>

/* In alphabetical order and in the table's, more keys than this precede floor_features. */
static constexpr size_t min_keys_before_list = 12;
/* About ten times what libobs takes on an idle machine. */
static constexpr double copy_timeout_per_element_s = 50e-6;
static constexpr int64_t large_json_bytes = 32768;
static constexpr size_t long_playlist_length = 16;

static bool has_same_keys(obs_data_t *a, obs_data_t *b)
{
	const char *json_a = obs_data_get_json(a), *json_b = obs_data_get_json(b);
	return json_a && json_b && strcmp(json_a, json_b) == 0;
}

bool has_input_arrived(const struct data_snapshot *input, const struct data_snapshot *previous)
{
	bool has_arrived = data_value_has_arrived(&input->checksums, &previous->checksums) ||
			   (input->format > OCEAN_SETTINGS_FORMAT) != (previous->format > OCEAN_SETTINGS_FORMAT) ||
			   !has_same_keys(input->unknown_keys, previous->unknown_keys);
	for_each_param (param) {
		size_t index = get_param_index(param);
		has_arrived |= data_value_has_arrived(&input->values[index], &previous->values[index]);
	}
	return has_arrived;
}

bool is_input_incomplete(const struct data_snapshot *input)
{
	for_each_param (param)
		if (input->values[get_param_index(param)].type == OBS_DATA_NULL)
			return true;
	return false;
}

bool is_list_pending(const struct data_snapshot *input, const struct data_snapshot *previous)
{
	size_t arrived_count = 0;
	bool lacks_list = false;
	for_each_param (param) {
		size_t index = get_param_index(param);
		bool has_arrived = input->values[index].type != OBS_DATA_NULL &&
				   data_value_has_arrived(&input->values[index], &previous->values[index]);
		arrived_count += has_arrived;
		lacks_list |= param->type == OCEAN_PARAM_LIST && param->effect == OCEAN_EFFECT_FLOOR && !has_arrived;
	}
	return lacks_list && arrived_count >= min_keys_before_list;
}

void wait_until_stable(obs_data_t *data, struct data_snapshot *input, const struct data_snapshot *previous)
{
	constexpr int max_read_count = 8;
	double deadline_s = get_monotonic_time_s();
	for_each_param (param)
		deadline_s += copy_timeout_per_element_s *
			      (double)obs_data_array_count(previous->values[get_param_index(param)].array_copy);
	bool is_stable = false;
	for (int read_count = 0; !is_stable && read_count < max_read_count;) {
		bool is_copying = is_list_pending(input, previous) && get_monotonic_time_s() < deadline_s;
		os_sleep_ms(is_input_incomplete(input) ? 30 : 2);
		struct data_snapshot next;
		data_read_snapshot(data, &next, input);
		is_stable = !is_copying && !has_input_arrived(&next, input);
		read_count += !is_copying;
		data_snapshot_free(input);
		*input = next;
	}
}

bool is_large_preset(const char *name)
{
	struct preset preset;
	return name && presets_find(name, &preset, &(struct ocean_error){}) && *preset.path &&
	       os_get_file_size(preset.path) > large_json_bytes;
}

bool has_large_recipe(obs_data_t *data)
{
	obs_data_array_t *features = obs_data_get_array(data, "floor_features");
	struct data_value name = data_read_value(data, "preset");
	bool is_large = obs_data_array_count(features) > LARGE_LIST_LENGTH || is_large_preset(name.text);
	data_value_free(&name);
	obs_data_array_release(features);
	return is_large;
}

bool is_large_request(const json_t *settings)
{
	return json_dumpb(settings, nullptr, 0, JSON_COMPACT) > large_json_bytes ||
	       json_object_get(settings, "playlist") ||
	       is_large_preset(json_string_value(json_object_get(settings, "preset")));
}

bool has_new_long_playlist(obs_data_t *data, const struct data_snapshot *previous)
{
	obs_data_array_t *playlist = obs_data_get_array(data, "playlist");
	bool is_new = obs_data_array_count(playlist) > long_playlist_length &&
		      playlist != previous->values[get_param_index(ocean_param_find("playlist"))].array;
	obs_data_array_release(playlist);
	return is_new;
}

bool is_playlist_slow_to_read(const struct ocean_settings *settings)
{
	const struct ocean_cue *cue;
	for (size_t i = 0; (cue = ocean_settings_get_cue(settings, ocean_param_find("playlist"), i)); i++)
		if (i == long_playlist_length || is_large_preset(cue->preset))
			return true;
	return false;
}
