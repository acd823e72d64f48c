/* Operating system abstraction. Paths are UTF-8, and a failure sets errno. */
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

[[nodiscard]] FILE *platform_open_file(const char *path, const char *mode);
bool platform_file_exists(const char *path);
/* Atomic. Replaces any file at new_path. */
[[nodiscard]] bool platform_rename_file(const char *old_path, const char *new_path);
void platform_remove_file(const char *path);
long platform_get_process_id(void);
/* strtod with a decimal point, independent of the host program's locale. */
double platform_parse_number(const char *text, char **end);

/* Returns the number of loaded shared libraries. */
size_t platform_count_libraries(void);
/* Prevents the libraries from first_index on from being unloaded until the process exits. */
void platform_pin_libraries(size_t first_index);
