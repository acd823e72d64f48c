/* Writes a source's valid settings back into its obs_data object, which the dialog shows and OBS saves and copies. */
#pragma once

#include "checksums.h"
#include "presets.h"
#include "rejections.h"

struct publisher {
	obs_data_t *data;
	struct data_snapshot snapshot; /* what the object holds, as far as we know */
	struct checksum_history history;
	struct retired_value *retired_values;
};

/* Returns whether any value was rewritten. A key that someone has set since `snapshot` was read is left for the next
 * update. */
bool publisher_write_settings(struct publisher *publisher, const struct named_settings *settings,
			      const struct rejections *rejections);
/* Does nothing while a whole settings object, with its own clock, waits to be read. */
void publisher_write_clock(struct publisher *publisher, double source_id, struct ocean_clock clock);
void publisher_free(struct publisher *publisher);
