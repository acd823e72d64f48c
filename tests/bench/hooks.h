/* Hooks in an instrumented build of the module, whose calls to the core pass through hooks.c. */
#pragma once

#include <ocean.h>

/* The benchmark defines these. A source's worker thread calls hooks_record_frame after each frame. */
__attribute__((visibility("default"))) void hooks_record_frame(const struct ocean_stats *stats, size_t target_bytes);
__attribute__((visibility("default"))) extern _Atomic bool hooks_should_fail_export;
