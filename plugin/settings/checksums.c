#include "checksums.h"

#include <util/crc32.h>

static constexpr size_t digit_count = 4;
static constexpr size_t max_edit_count = 8;

struct checksums checksums_compute(const struct data_snapshot *snapshot)
{
	uint32_t table_checksum = 0;
	for_each_param (param)
		table_checksum = calc_crc32(table_checksum, param->key, strlen(param->key) + 1);
	struct checksums checksums;
	char *end = checksums.text + snprintf(checksums.text, digit_count + 1, "%04x", table_checksum & 0xffff);
	for_each_param (param)
		end += snprintf(end, digit_count + 1, "%04x",
				(unsigned)(snapshot->values[get_param_index(param)].digest >> 48));
	return checksums;
}

bool checksums_are_valid(const struct checksums *computed, const struct data_snapshot *snapshot)
{
	const char *saved = snapshot->checksums.text;
	return saved && strlen(saved) == strlen(computed->text) && memcmp(saved, computed->text, digit_count) == 0;
}

bool checksums_match(const struct checksums *computed, const char *saved_text, const struct ocean_param *param)
{
	size_t offset = digit_count * (1 + get_param_index(param));
	return memcmp(saved_text + offset, computed->text + offset, digit_count) == 0;
}

/* Replaces the entry at `index`, and moves it to the front. */
static void move_to_front(struct checksum_history *history, size_t index, struct checksums checksums)
{
	memmove(history->entries + 1, history->entries, index * sizeof(checksums));
	history->entries[0] = checksums;
}

void checksum_history_record(struct checksum_history *history, const struct checksums *checksums)
{
	bool has_same_preset = checksums_match(checksums, history->entries[0].text, get_preset_param());
	move_to_front(history, has_same_preset ? 0 : COUNT_OF(history->entries) - 1, *checksums);
}

const struct checksums *checksum_history_find(struct checksum_history *history, const struct checksums *computed)
{
	size_t best_index = 0, best_count = max_edit_count + 1;
	for (size_t index = 0; index < COUNT_OF(history->entries) && *history->entries[index].text; index++) {
		size_t edit_count = 0;
		for_each_param (param)
			edit_count += ocean_param_is_in_preset(param) &&
				      !checksums_match(computed, history->entries[index].text, param);
		if (edit_count < best_count) {
			best_count = edit_count;
			best_index = index;
		}
	}
	if (best_count > max_edit_count)
		return nullptr;
	move_to_front(history, best_index, history->entries[best_index]);
	return &history->entries[0];
}
