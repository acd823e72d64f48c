/* The requests that start and cancel triggers. See requests.h. */
#pragma once

#include "source.h"

/* A request's name for each field of a cue. */
extern const char *const trigger_field_names[OCEAN_CUE_FIELD_COUNT];

static inline const struct ocean_param *get_trigger_field(enum ocean_cue_field field)
{
	return ocean_cue_get_field(ocean_param_find("triggers"), field);
}

/* `includes_copies` is as in find_targets. */
[[nodiscard]] bool request_trigger(const char *text, struct source *default_target, bool includes_copies, uint64_t *id,
				   struct ocean_error *error);
[[nodiscard]] bool request_cancel_trigger(const char *text, struct source *default_target, struct ocean_error *error);
