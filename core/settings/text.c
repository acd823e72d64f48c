#include "text.h"

#include <stdlib.h>

/* FNV-1a, truncated to a double's 53 bits. */
double compute_text_digest(const char *text)
{
	uint64_t digest = 0xcbf29ce484222325u;
	for (; *text; text++)
		digest = (digest ^ (uint8_t)*text) * 0x100000001b3u;
	return (double)(digest >> 11 | 1);
}

/* Not json_dumps, which omits keys if its buffer cannot grow. */
[[nodiscard]] static struct text_value *serialize_json(const json_t *json, struct ocean_error *error)
{
	const size_t flags = JSON_COMPACT | JSON_SORT_KEYS;
	size_t length = json_is_string(json) ? json_string_length(json) : json_dumpb(json, nullptr, 0, flags);
	struct text_value *value = length ? allocate_zeroed(sizeof(*value) + length + 1, error) : nullptr;
	if (value && json_is_string(json))
		memcpy(value->text, json_string_value(json), length);
	if (value && (json_is_string(json) || json_dumpb(json, value->text, length, flags) == length))
		return value;
	free(value);
	set_out_of_memory_error(error);
	return nullptr;
}

bool text_value_create(const json_t *json, text_parser *parse, struct text_value **value, struct ocean_error *error)
{
	void *parsed = nullptr;
	*value = nullptr;
	if (!parse(json, &parsed, error))
		return false;
	if (!parsed)
		return true;
	*value = serialize_json(json, error);
	if (!*value) {
		free(parsed);
		return false;
	}
	(*value)->digest = compute_text_digest((*value)->text);
	(*value)->parsed = parsed;
	return true;
}

void text_value_assign(struct text_value **slot, struct text_value *value)
{
	if (value)
		value->reference_count++;
	if (*slot && atomic_fetch_sub(&(*slot)->reference_count, 1) == 1) {
		free((*slot)->parsed);
		free(*slot);
	}
	*slot = value;
}
