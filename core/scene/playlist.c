/* The entry that a playlist shows, as a function of its time. */
#include "settings/settings.h"
#include "shared.h"

#include <stdlib.h>

struct ocean_playlist {
	struct ocean_error warning;
	double round_s;
	size_t count;
	struct playlist_item {
		struct ocean_cue cue;
		struct ocean_settings *settings; /* partial */
	} items[];
};

static bool read_built_in_preset(void *context, const char *name, struct ocean_settings *settings,
				 struct ocean_error *error)
{
	return ocean_settings_set_text(settings, PARAM(preset), name, error);
}

/* A preset with a large recipe is slow to read, so one that is listed again is copied. */
static bool copy_earlier_item(const struct ocean_playlist *playlist, const struct playlist_item *item)
{
	for (const struct playlist_item *earlier = playlist->items; earlier < item; earlier++) {
		if (strcmp(earlier->cue.preset, item->cue.preset) == 0) {
			ocean_settings_copy(item->settings, earlier->settings);
			return true;
		}
	}
	return false;
}

struct ocean_playlist *ocean_playlist_create(const struct ocean_settings *settings, ocean_preset_reader *read_preset,
					     void *context, struct ocean_error *error)
{
	size_t cue_count = 0;
	while (ocean_settings_get_cue(settings, PARAM(playlist), cue_count))
		cue_count++;
	struct ocean_playlist *playlist =
		allocate_zeroed(sizeof(*playlist) + cue_count * sizeof(playlist->items[0]), error);
	for (size_t index = 0; playlist && index < cue_count; index++) {
		struct playlist_item *item = &playlist->items[playlist->count];
		*item = (struct playlist_item){*ocean_settings_get_cue(settings, PARAM(playlist), index),
					       ocean_settings_create_partial()};
		if (!item->settings) {
			ocean_playlist_destroy(playlist);
			set_out_of_memory_error(error);
			return nullptr;
		}
		struct ocean_error cause;
		if (copy_earlier_item(playlist, item) || (read_preset ? read_preset : read_built_in_preset)(
								 context, item->cue.preset, item->settings, &cause)) {
			playlist->round_s += item->cue.values[OCEAN_CUE_HOLD];
			playlist->count++;
			continue;
		}
		ocean_settings_destroy(item->settings);
		playlist->warning.status = OCEAN_BAD_INPUT;
		append_error(&playlist->warning, "%splaylist, item %zu is skipped: %s",
			     *playlist->warning.message ? " " : "", index + 1, cause.message);
	}
	return playlist;
}

void ocean_playlist_destroy(struct ocean_playlist *playlist)
{
	for (size_t i = 0; playlist && i < playlist->count; i++)
		ocean_settings_destroy(playlist->items[i].settings);
	free(playlist);
}

bool ocean_playlist_check(const struct ocean_playlist *playlist, struct ocean_error *error)
{
	return !playlist->warning.status || copy_error(error, &playlist->warning);
}

/* An inside-out Fisher-Yates shuffle. */
static void shuffle_indices(uint8_t *order, size_t count, uint32_t seed)
{
	for (uint32_t i = 0; i < count; i++) {
		uint32_t other = hash_uint(hash_uint(seed) + i) % (i + 1);
		order[i] = order[other];
		order[other] = (uint8_t)i;
	}
}

/* No round starts with the entry that ended the one before. Two entries can only alternate. */
static void get_round_order(uint8_t *order, size_t count, int64_t round, const struct ocean_settings *settings)
{
	static_assert(OCEAN_MAX_PLAYLIST_ENTRIES <= UINT8_MAX + 1, "an index must fit a byte");
	for (size_t i = 0; i < count; i++)
		order[i] = (uint8_t)i;
	if (settings->playlist_shuffle == 0 || count < 3)
		return;
	uint32_t seed = hash_uint((uint32_t)settings->seed) + (uint32_t)round;
	shuffle_indices(order, count, seed - 1);
	uint8_t previous_index = order[count - 1];
	shuffle_indices(order, count, seed);
	if (order[0] == previous_index) {
		order[0] = order[1];
		order[1] = previous_index;
	}
}

static void apply_item(const struct playlist_item *item, struct ocean_settings *settings)
{
	bool keeps_day = settings->day_mode != DAY_MANUAL;
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		bool is_day_param = (param >= PARAM(day_mode) && param <= PARAM(sunset_bearing_deg)) ||
				    param == PARAM(latitude_deg) || param == PARAM(longitude_deg);
		if ((is_day_param ? !keeps_day : ocean_param_is_in_preset(param)) &&
		    !isnan(ocean_settings_get(item->settings, param)))
			ocean_settings_copy_value(settings, item->settings, param);
	}
}

struct ocean_playlist_entry ocean_playlist_apply(const struct ocean_playlist *playlist, double playlist_s,
						 struct ocean_settings *settings)
{
	if (!playlist || playlist->count == 0 || settings->playlist_enabled == 0 || !(fabs(playlist_s) < 1e12))
		return (struct ocean_playlist_entry){.start_s = -INFINITY, .end_s = INFINITY};
	/* The epsilon keeps an entry's own start_s inside it, despite rounding errors. */
	playlist_s += 1e-5;
	double round = floor(playlist_s / playlist->round_s), start_s = round * playlist->round_s;
	uint8_t order[OCEAN_MAX_PLAYLIST_ENTRIES] = {};
	get_round_order(order, playlist->count, (int64_t)round, settings);
	for (size_t i = 0;; i++) {
		const struct playlist_item *item = &playlist->items[order[i]];
		double end_s = start_s + item->cue.values[OCEAN_CUE_HOLD];
		if (playlist_s < end_s || i + 1 == playlist->count) {
			apply_item(item, settings);
			return (struct ocean_playlist_entry){item->cue.preset, start_s, end_s};
		}
		start_s = end_s;
	}
}
