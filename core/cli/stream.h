/* Writes raw frames to standard output. Buffers can be prepared concurrently, and then written in order. */
#pragma once

#include <stddef.h>

struct output_buffer {
	const char *frame; /* must stay valid until stream_write_buffer returns */
	size_t size_bytes;
	char *pages; /* optional: a copy of `frame` for vmsplice */
};

struct output_buffer stream_prepare_buffer(const void *frame, size_t size_bytes);
/* Consumes `buffer`. Sets errno on failure. */
[[nodiscard]] bool stream_write_buffer(struct output_buffer buffer);
