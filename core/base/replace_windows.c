/* A new file inherits its directory's permissions, and MoveFileEx fails on a read-only target. */
#include "replace.h"

#include "platform.h"

#include <errno.h>

bool platform_resolve_links(const char *path, char *target_path, size_t capacity)
{
	errno = ENAMETOOLONG;
	return (size_t)snprintf(target_path, capacity, "%s", path) < capacity;
}

FILE *platform_create_replacement(const char *path, const char *target_path)
{
	return platform_open_file(path, "wb");
}
