/* Atomic file writes, through a temporary file and a rename. */
#pragma once

#include "error.h"

#include <stdio.h>

struct atomic_file {
	const char *path; /* unresolved, for error messages */
	char target_path[4096], temporary_path[4200];
	FILE *file;
};

/* If `path` is a symbolic link, replaces its target. Preserves the replaced file's permissions. */
[[nodiscard]] bool atomic_file_open(struct atomic_file *atomic_file, const char *path, struct ocean_error *error);
/* Renames the temporary file to target_path if `is_complete` and every write succeeded; otherwise removes it. */
[[nodiscard]] bool atomic_file_close(struct atomic_file *atomic_file, bool is_complete, struct ocean_error *error);

/* Returns the rest of `file`, for free, or nullptr if it cannot be read or exceeds `max_mib`. */
[[nodiscard]] void *read_whole_file(FILE *file, int max_mib, size_t *size_bytes, struct ocean_error *error);
