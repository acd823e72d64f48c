/* Reads a PNG file, on a thread of its own. */
#pragma once

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

struct png_reader {
	char path[OCEAN_BILLBOARD_NAME_BYTES];
	pthread_t thread;
	bool has_thread;
	atomic_bool is_finished;
	/* Valid after png_reader_wait. */
	uint8_t *rgba; /* with straight alpha; nullptr after an error */
	int width, height;
	struct ocean_error error; /* it names the file */
};

/* Returns nullptr if memory or threads run out. */
[[nodiscard]] struct png_reader *png_reader_start(const char *path, struct ocean_error *error);
void png_reader_wait(struct png_reader *reader);
/* Accepts nullptr. */
void png_reader_destroy(struct png_reader *reader);
