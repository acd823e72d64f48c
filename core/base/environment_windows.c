/* These use the system's environment block, which is thread-safe, and not the C runtime's copy of it. */
#include "environment.h"

#include <windows.h>

bool platform_has_environment_variable(const char *name)
{
	return GetEnvironmentVariableA(name, nullptr, 0) > 0;
}

void platform_set_environment_flags(const struct environment_flags *flags)
{
	for (size_t i = 0; i < flags->count; i++)
		SetEnvironmentVariableA(flags->names[i], "1");
}

void platform_unset_environment_flags(const struct environment_flags *flags)
{
	for (size_t i = 0; i < flags->count; i++)
		SetEnvironmentVariableA(flags->names[i], nullptr);
}
