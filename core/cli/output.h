/* The output of the render command. Writer threads encode and write frames while later ones render. */
#pragma once

#include "cli.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

static constexpr long max_writer_count = 16;

struct output {
	struct session *session;
	const char *path;
	long writer_count;
	struct writer {
		const struct session *session;
		struct ocean_target *target;
		char path[4096];
		pthread_t thread;
		sem_t write_permit, *next_write_permit; /* serializes writes to standard output in frame order */
		bool is_running;
		atomic_bool has_failed; /* the only field that may be read before the join */
		struct ocean_error error;
	} writers[max_writer_count];
};

bool has_suffix(const char *text, const char *suffix);

/* ocean_write_npy, with interrupts deferred. */
[[nodiscard]] bool write_npy(const char *path, const float *values, uint32_t width, uint32_t height,
			     uint32_t channel_count, struct ocean_error *error);

void output_open(struct output *output, struct session *session, const char *path);
[[nodiscard]] bool output_render_frame(struct output *output, long frame_index, double time_s,
				       struct ocean_error *error);
/* Joins the writer threads. If `ok` is false, preserves `error`. */
[[nodiscard]] bool output_close(struct output *output, bool ok, struct ocean_error *error);
