#pragma once

#include "ocean.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For structs of floats and integers with no padding, where a false mismatch only causes a rebuild. */
static inline bool are_bytes_equal(const void *a, const void *b, size_t size_bytes)
{
	return memcmp(a, b, size_bytes) == 0;
}

/* Sets `error` and returns false, so that a caller can `return set_error(...)`.
 * The public API allows a null `error`, so write to one only through these functions. */
__attribute__((format(printf, 3, 4))) bool set_error(struct ocean_error *error, enum ocean_status status,
						     const char *format, ...);

/* Appends to error->message and returns false. */
__attribute__((format(printf, 2, 3))) bool append_error(struct ocean_error *error, const char *format, ...);

/* Both return false. */
bool set_out_of_memory_error(struct ocean_error *error);
bool copy_error(struct ocean_error *error, const struct ocean_error *cause);

/* Returns nullptr and sets `error` on failure. */
[[nodiscard]] void *allocate_zeroed(size_t size_bytes, struct ocean_error *error);
