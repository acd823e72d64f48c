/* Operating system calls for atomic file replacement. Paths are UTF-8, and a failure sets errno. */
#pragma once

#include <stdio.h>

/* Follows symbolic links to the final target path, which need not exist. */
[[nodiscard]] bool platform_resolve_links(const char *path, char *target_path, size_t capacity);
/* Creates `path` for writing, with the permissions of any file at `target_path`. */
[[nodiscard]] FILE *platform_create_replacement(const char *path, const char *target_path);
