/* A checksum of every value, saved beside the values. When a whole settings object comes back, from Undo, Cancel, a
 * duplicate or a bot that fetched it earlier, the checksums tell which values the sender has changed since. */
#pragma once

#include "data.h"

struct checksums {
	char text[4 * (OCEAN_MAX_PARAMS + 1) + 1]; /* four hex digits for the table's keys, then four for each value */
};

struct checksums checksums_compute(const struct data_snapshot *snapshot);
/* Whether the snapshot's saved checksums are for this version's parameter table. */
bool checksums_are_valid(const struct checksums *computed, const struct data_snapshot *snapshot);
/* `saved_text` holds valid checksums. */
bool checksums_match(const struct checksums *computed, const char *saved_text, const struct ocean_param *param);

/* The last state under each recent preset, most recently used first. It identifies a copy of the settings from which a
 * client has removed the checksums. */
struct checksum_history {
	struct checksums entries[16];
};

void checksum_history_record(struct checksum_history *history, const struct checksums *checksums);
/* The entry from which `computed` differs least. Returns nullptr if that is by too many values for an edited copy. */
const struct checksums *checksum_history_find(struct checksum_history *history, const struct checksums *computed);
