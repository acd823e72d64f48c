#include "output.h"

#include "frame_path.h"
#include "interrupt.h"
#include "stream.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool has_suffix(const char *text, const char *suffix)
{
	size_t length = strlen(text), suffix_length = strlen(suffix);
	return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

void output_open(struct output *output, struct session *session, const char *path)
{
	constexpr double max_pixels_in_flight = 35e6;
	double writer_count = has_suffix(path, ".png") ? max_pixels_in_flight / session->width / session->height : 4;
	*output = (struct output){session, path, (long)fmin(fmax(writer_count, 1), max_writer_count)};
	for (long i = 0; i < output->writer_count; i++) {
		sem_init(&output->writers[i].write_permit, 0, i == 0);
		output->writers[i].next_write_permit = &output->writers[(i + 1) % output->writer_count].write_permit;
	}
}

static void write_stream_in_order(struct writer *writer, struct output_buffer buffer)
{
	sem_wait(&writer->write_permit);
	if (!stream_write_buffer(buffer))
		set_cli_error(&writer->error, OCEAN_MACHINE_FAILED, "cannot write to standard output: %s",
			      strerror(errno));
	sem_post(writer->next_write_permit);
}

static void *write_frame(void *context)
{
	struct writer *writer = context;
	uint32_t width = writer->session->width, height = writer->session->height;
	const uint8_t *rgba = ocean_target_pixels(writer->target);
	if (has_suffix(writer->path, ".png")) {
		interrupt_begin_write();
		ocean_write_png(writer->path, rgba, width, height, &writer->error);
		interrupt_end_write();
	} else {
		write_stream_in_order(writer, stream_prepare_buffer(rgba, (size_t)4 * width * height));
	}
	writer->has_failed = writer->error.status;
	return nullptr;
}

[[nodiscard]] static bool join_writer(struct writer *writer, struct ocean_error *error)
{
	if (writer->is_running)
		pthread_join(writer->thread, nullptr);
	writer->is_running = false;
	if (writer->error.status)
		*error = writer->error;
	return !writer->error.status;
}

bool write_npy(const char *path, const float *values, uint32_t width, uint32_t height, uint32_t channel_count,
	       struct ocean_error *error)
{
	interrupt_begin_write();
	bool ok = ocean_write_npy(path, values, width, height, channel_count, error);
	interrupt_end_write();
	return ok;
}

[[nodiscard]] static bool render_linear_to_npy(const struct session *session, const char *path, double time_s,
					       struct ocean_error *error)
{
	float *rgb = malloc(sizeof(float) * 3 * session->width * session->height);
	bool ok = rgb ? ocean_render_linear(session->ocean, session->width, session->height, time_s, rgb, error) &&
				  write_npy(path, rgb, session->width, session->height, 3, error)
		      : set_cli_error(error, OCEAN_MACHINE_FAILED, "out of memory");
	free(rgb);
	return ok;
}

bool output_render_frame(struct output *output, long frame_index, double time_s, struct ocean_error *error)
{
	for (long i = 0; i < output->writer_count; i++)
		if (output->writers[i].has_failed)
			return join_writer(&output->writers[i], error);
	struct session *session = output->session;
	struct writer *writer = &output->writers[frame_index % output->writer_count];
	if (!join_writer(writer, error))
		return false;
	if (!format_frame_path(writer->path, sizeof(writer->path), output->path, frame_index))
		return set_cli_error(error, OCEAN_BAD_INPUT, "-o: the path is longer than %zu bytes",
				     sizeof(writer->path) - 1);
	if (has_suffix(output->path, ".npy"))
		return render_linear_to_npy(session, writer->path, time_s, error);

	writer->session = session;
	if (!writer->target)
		writer->target = ocean_target_create(
			session->device, &(struct ocean_target_desc){session->width, session->height}, error);
	if (!writer->target || !ocean_render(session->ocean, writer->target, time_s, error))
		return false;
	writer->is_running = pthread_create(&writer->thread, nullptr, write_frame, writer) == 0;
	return writer->is_running || set_cli_error(error, OCEAN_MACHINE_FAILED, "cannot create a writer thread");
}

bool output_close(struct output *output, bool ok, struct ocean_error *error)
{
	struct ocean_error ignored_error;
	for (struct writer *writer = output->writers; writer < output->writers + output->writer_count; writer++) {
		ok = join_writer(writer, ok ? error : &ignored_error) && ok;
		ocean_target_destroy(writer->target);
	}
	for (long i = 0; i < output->writer_count; i++)
		sem_destroy(&output->writers[i].write_permit);
	return ok;
}
