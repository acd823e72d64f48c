#include "publisher.h"

/* libobs copies an array or an object without taking a reference, so one that we replace must outlive any copy that is
 * in progress. */
struct retired_value {
	struct data_value value;
	double retired_s;
	struct retired_value *next;
};

static constexpr double retention_s = 2;

static void free_retired_values(struct retired_value **link, double before_s)
{
	while (*link && (*link)->retired_s >= before_s)
		link = &(*link)->next;
	while (*link) {
		struct retired_value *retired = *link;
		*link = retired->next;
		data_value_free(&retired->value);
		bfree(retired);
	}
}

static void retire_value(struct publisher *publisher, struct data_value value)
{
	if (value.array || value.object)
		publisher->retired_values =
			bmemdup(&(struct retired_value){value, get_monotonic_time_s(), publisher->retired_values},
				sizeof(struct retired_value));
	else
		data_value_free(&value);
}

/* Takes ownership of `value`, which may be `known` itself to keep the value and only clear its write mark. */
static enum write_result write_value(struct publisher *publisher, const char *key, struct data_value *known,
				     struct data_value *value, bool is_integer)
{
	if (value != known && value->digest == known->digest) {
		known->list_value = value->list_value;
		data_value_free(value);
		value = known;
	}
	enum write_result result = data_write_value(publisher->data, key, known, value, is_integer);
	known->is_written = false;
	if (value == known)
		return result;
	if (result != WRITE_DONE) {
		data_value_free(value);
		return result;
	}
	retire_value(publisher, *known);
	*known = *value;
	return result;
}

bool publisher_write_settings(struct publisher *publisher, const struct named_settings *settings,
			      const struct rejections *rejections)
{
	struct data_snapshot *snapshot = &publisher->snapshot;
	free_retired_values(&publisher->retired_values, get_monotonic_time_s() - retention_s);
	for_each_item (item, rejections->discarded_keys)
		retire_value(publisher, data_remove_key(publisher->data, obs_data_item_get_name(item)));
	bool has_rewritten = false;
	for_each_param (param) {
		struct data_value *known = &snapshot->values[get_param_index(param)], value = {};
		uint64_t old_digest = known->digest;
		bool is_kept = (known->type != OBS_DATA_NULL && rejections_is_preserved(rejections, param->key)) ||
			       (known->array && known->list_value == ocean_settings_get(settings->values, param));
		if (!is_kept)
			value = data_value_create_setting(settings, param);
		if (write_value(publisher, param->key, known, is_kept ? known : &value,
				param->type == OCEAN_PARAM_INTEGER) == WRITE_ABORTED)
			return has_rewritten;
		has_rewritten |= known->digest != old_digest;
	}
	const struct checksums checksums = checksums_compute(snapshot);
	checksum_history_record(&publisher->history, &checksums);
	struct data_value value = data_value_create_text(checksums.text);
	write_value(publisher, checksums_key, &snapshot->checksums, &value, false);
	return has_rewritten;
}

void publisher_write_clock(struct publisher *publisher, double source_id, struct ocean_clock clock)
{
	const struct data_value *checksums = &publisher->snapshot.checksums;
	if (data_write_value(publisher->data, checksums_key, checksums, checksums, false) == WRITE_DONE)
		data_write_metadata(publisher->data, source_id, clock);
}

void publisher_free(struct publisher *publisher)
{
	free_retired_values(&publisher->retired_values, get_monotonic_time_s() + 1);
	data_snapshot_free(&publisher->snapshot);
	obs_data_release(publisher->data);
}
