/* Temporary changes to the process environment, which other threads may read concurrently. */
#pragma once

#include <stddef.h>

enum {
	MAX_ENVIRONMENT_FLAGS = 64,
	MAX_ENVIRONMENT_NAME_BYTES = 128
};

struct environment_flags {
	size_t count;
	char names[MAX_ENVIRONMENT_FLAGS][MAX_ENVIRONMENT_NAME_BYTES];
};

bool platform_has_environment_variable(const char *name);
/* Sets each variable to 1, unless allocation fails. None may already exist. Callers must serialize this pair. */
void platform_set_environment_flags(const struct environment_flags *flags);
void platform_unset_environment_flags(const struct environment_flags *flags);
