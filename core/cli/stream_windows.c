#include "stream.h"

#include <stdio.h>

struct output_buffer stream_prepare_buffer(const void *frame, size_t size_bytes)
{
	return (struct output_buffer){frame, size_bytes};
}

bool stream_write_buffer(struct output_buffer buffer)
{
	return fwrite(buffer.frame, buffer.size_bytes, 1, stdout) == 1 && fflush(stdout) == 0;
}
