/* Works out what the sender of an obs_source_update meant, from the merged object that libobs gives us. */
#pragma once

#include "checksums.h"
#include "draft.h"

struct resolve_context {
	const struct data_snapshot *previous;    /* as we left the object; nullptr for a new source */
	const struct named_settings *last_valid; /* nullptr if there are none */
	double metered_ev100;                    /* NaN before the first frame */
	struct checksum_history *history;        /* nullptr for a new source */
};

/* Applies `input` to a draft that starts as the last valid settings. It also fills in the input's list values. */
void resolve_input(struct data_snapshot *input, struct resolve_context context, struct settings_draft *draft);
