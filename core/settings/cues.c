#include "cues.h"

#include <strings.h>

/* In the order of ocean_event_type, and then the squall. */
static const char *const event_names[] = {"none",     "big-wave", "lightning", "fish-school",
					  "dolphins", "whale",    "squall",    nullptr};
static_assert(COUNT_OF(event_names) == OCEAN_CUE_SQUALL + 2, "event_names must have one name per event");

#define DURATION(name, min_s, max_s, initial_s) \
	{#name, .unit = "s", .min = (min_s), .max = (max_s), .step = 0.5, .initial = (initial_s)}
static const struct ocean_param trigger_fields[] = {
	[OCEAN_CUE_EVENT] = {"event", .unit = "", .type = OCEAN_PARAM_CHOICE, .max = OCEAN_CUE_SQUALL,
			     .names = event_names},
	[OCEAN_CUE_ATTACK] = DURATION(attack_s, 0, 120, 3),
	[OCEAN_CUE_HOLD] = DURATION(hold_s, 0, 3600, 15),
	[OCEAN_CUE_RELEASE] = DURATION(release_s, 0, 120, 5),
};
static const struct ocean_param playlist_fields[OCEAN_CUE_FIELD_COUNT] = {
	[OCEAN_CUE_HOLD] = DURATION(hold_s, 5, 86400, 600),
};

const struct ocean_param *ocean_cue_get_field(const struct ocean_param *list, enum ocean_cue_field field)
{
	const struct ocean_param *fields =
		list && strcmp(list->key, "playlist") == 0 ? playlist_fields : trigger_fields;
	return (unsigned)field < OCEAN_CUE_FIELD_COUNT && fields[field].key ? &fields[field] : nullptr;
}

static bool parse_cue(const struct list_format *format, json_t *object, void *item, struct ocean_error *error)
{
	struct ocean_cue *cue = item;
	for (int i = 0; i < OCEAN_CUE_FIELD_COUNT; i++)
		cue->values[i] = format->fields[i].initial;
	const char *key;
	json_t *value;
	json_object_foreach (object, key, value)
		if (!(strcasecmp(key, "preset") == 0
			      ? parse_item_name("preset", value, cue->preset, sizeof(cue->preset), error)
			      : parse_item_field(format, key, value, cue->values, error)))
			return false;
	return *cue->preset || cue->values[OCEAN_CUE_EVENT] != 0 ||
	       set_error(error, OCEAN_BAD_INPUT, "it needs a preset%s",
			 format->fields[OCEAN_CUE_EVENT].key ? " or an event" : "");
}

static struct list_format get_cue_format(const char *key, size_t max_count, const struct ocean_param *fields)
{
	return (struct list_format){key,    "{\"preset\": \"lagoon\"}", max_count, sizeof(struct ocean_cue),
				    fields, OCEAN_CUE_FIELD_COUNT,      "preset",  parse_cue};
}

bool parse_playlist(const json_t *value, void **parsed, struct ocean_error *error)
{
	const struct list_format format = get_cue_format("playlist", OCEAN_MAX_PLAYLIST_ENTRIES, playlist_fields);
	return parse_item_list(&format, value, parsed, error);
}

bool parse_triggers(const json_t *value, void **parsed, struct ocean_error *error)
{
	const struct list_format format = get_cue_format("triggers", OCEAN_MAX_TRIGGER_SLOTS, trigger_fields);
	return parse_item_list(&format, value, parsed, error);
}
