/* The value of a TEXT or LIST setting. It is immutable and reference-counted, so copying settings is cheap, and it is
 * parsed once, never on the render thread. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdatomic.h>

/* Validates a TEXT row's JSON string or a LIST row's array. Sets `*parsed` to a single allocation that the caller
 * frees, or to nullptr if the value is empty. */
typedef bool text_parser(const json_t *value, void **parsed, struct ocean_error *error);

struct text_value {
	atomic_int reference_count;
	double digest; /* never 0 */
	void *parsed;
	char text[]; /* a list's JSON is canonical, so equal lists have equal digests */
};

/* It is an odd integer. */
double compute_text_digest(const char *text);
/* Sets `*value` to a value with a reference_count of 0, or to nullptr if it is empty. */
[[nodiscard]] bool text_value_create(const json_t *json, text_parser *parse, struct text_value **value,
				     struct ocean_error *error);
/* Retains `value` and releases `*slot`. Either may be nullptr. */
void text_value_assign(struct text_value **slot, struct text_value *value);
