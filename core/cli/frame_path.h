/* Output paths with a frame index. */
#pragma once

#include <stddef.h>

/* Whether `path` contains a %d or %0Nd for the frame index. */
bool has_frame_pattern(const char *path);
/* Copies `path`, with `frame_index` in place of any pattern. Returns false if that exceeds `capacity`. */
[[nodiscard]] bool format_frame_path(char *frame_path, size_t capacity, const char *path, long frame_index);
