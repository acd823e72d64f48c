#include "environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static constexpr size_t max_variable_count = 4096;

/* Before glibc 2.41, setenv frees the array that getenv may be reading on another thread. So `environ` is pointed at
 * this copy instead, which is reused and never freed. */
static struct environment_copy {
	char *entries[max_variable_count + MAX_ENVIRONMENT_FLAGS + 1];
	char flags[MAX_ENVIRONMENT_FLAGS][MAX_ENVIRONMENT_NAME_BYTES + sizeof("=1")];
} *copy;

bool platform_has_environment_variable(const char *name)
{
	return getenv(name);
}

void platform_set_environment_flags(const struct environment_flags *flags)
{
	if (flags->count == 0)
		return;
	if (!copy)
		copy = calloc(1, sizeof(*copy));
	char **current = environ;
	size_t count = 0;
	while (current && current[count])
		count++;
	if (!copy || count > max_variable_count)
		return;
	if (count > 0 && current != copy->entries)
		memcpy(copy->entries, current, count * sizeof(*current));

	/* In reverse order, so that a reader always finds a terminated array. */
	copy->entries[count + flags->count] = nullptr;
	for (size_t i = flags->count; i-- > 0;) {
		snprintf(copy->flags[i], sizeof(copy->flags[i]), "%s=1", flags->names[i]);
		__atomic_store_n(&copy->entries[count + i], copy->flags[i], __ATOMIC_RELEASE);
	}
	__atomic_store_n(&environ, copy->entries, __ATOMIC_RELEASE);
}

/* unsetenv works in place and frees nothing. It also preserves variables that other threads have set since. */
void platform_unset_environment_flags(const struct environment_flags *flags)
{
	for (size_t i = flags->count; i-- > 0;)
		unsetenv(flags->names[i]);
}
