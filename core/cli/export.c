/* The render, sample and audio commands. */
#include "frame_path.h"
#include "interrupt.h"
#include "output.h"
#include "playlist_player.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct progress {
	time_t start_time, last_print_time;
};

/* Prints nothing for the first 3 s, so short jobs are silent. Then rewrites one line every second on a terminal, or
 * appends one every 3 s to a log. */
static void print_progress(struct progress *progress, long completed_count, long total_count)
{
	bool is_terminal = isatty(STDERR_FILENO), has_printed = progress->last_print_time != progress->start_time;
	time_t now = time(nullptr);
	if (completed_count < total_count ? now - progress->last_print_time < (is_terminal && has_printed ? 1 : 3)
					  : !has_printed)
		return;
	progress->last_print_time = now;
	fprintf(stderr, "frame %ld of %ld, %ld s remaining  %c", completed_count, total_count,
		(long)(now - progress->start_time) * (total_count - completed_count) / completed_count,
		is_terminal && completed_count < total_count ? '\r' : '\n');
}

/* Computes the frame count of one loop. A seamless clip needs an integer count, so loop_s is rounded to match. */
[[nodiscard]] static bool fit_loop_to_frames(const struct request *request, long *frame_count,
					     struct ocean_error *error)
{
	const struct ocean_param *param = ocean_param_find("loop_s");
	double exact_count = get_setting(request, "loop_s") * request->fps;
	*frame_count = lround(fmin(fmax(exact_count, ceil(request->fps)), floor(param->max * request->fps)));
	if (fabs(exact_count - (double)*frame_count) < 0.01)
		return true;
	double loop_s = (double)*frame_count / request->fps;
	print_warning("loop_s is %.10g s, rounded to exactly %ld frames at this --fps", loop_s, *frame_count);
	return ocean_settings_set(request->settings, param, loop_s, error);
}

static bool is_day_mode(const struct request *request, const char *name)
{
	return strcmp(ocean_param_find("day_mode")->names[(int)get_setting(request, "day_mode")], name) == 0;
}

static void print_loop_warnings(const struct request *request)
{
	double loop_s = get_setting(request, "loop_s");
	if (loop_s == 0)
		return;
	double shortest_loop_s = ocean_forecast(request->settings).shortest_loop_s,
	       day_length_s = ocean_settings_get_day_length_s(request->settings);
	if (loop_s < shortest_loop_s)
		print_warning("a loop_s of %g s changes the wave periods; %g s or more keeps them within 5 %%", loop_s,
			      shortest_loop_s);
	if (is_day_mode(request, "cycle") && fabs(day_length_s - get_setting(request, "day_length_s")) >= 0.5)
		print_warning("a day takes %g s, not day_length_s, so that its length divides loop_s", day_length_s);
	if (is_day_mode(request, "clock"))
		print_warning("day_mode is clock, but the sun and moon do not move in a loop");
	if (get_setting(request, "playlist") != 0 && get_setting(request, "playlist_enabled") != 0)
		print_warning("the playlist ignores loop_s, so the loop closes only within one entry");
}

bool run_render(const struct request *request, struct ocean_error *error)
{
	const char *path = request->output_path;
	long frame_count = request->frame_count;
	bool is_stream = path && strcmp(path, "-") == 0;
	if (!is_stream && !(path && (has_suffix(path, ".png") || has_suffix(path, ".npy"))))
		return set_cli_error(error, OCEAN_BAD_INPUT,
				     "-o requires a path that ends in .png or .npy, or - for standard output");
	if (is_stream && isatty(STDOUT_FILENO))
		return set_cli_error(error, OCEAN_BAD_INPUT,
				     "-o - writes raw frames; redirect standard output to a pipe or a file");
	if (frame_count == 0) {
		frame_count = 1;
		bool renders_loop = get_setting(request, "loop_s") > 0 && (is_stream || has_frame_pattern(path));
		if (renders_loop && !fit_loop_to_frames(request, &frame_count, error))
			return false;
	}
	if (!is_stream && frame_count > 1 && !has_frame_pattern(path))
		return set_cli_error(error, OCEAN_BAD_INPUT,
				     "-o requires a pattern such as %%04d in the file name to write %ld frames",
				     frame_count);

	print_loop_warnings(request);
	struct session session;
	struct progress progress = {time(nullptr), 0};
	progress.last_print_time = progress.start_time;
	struct playlist_player player = {};
	bool ok = session_open(&session, request, SESSION_TARGET_NONE, error) &&
		  playlist_player_open(&player, request, error);
	struct output output;
	output_open(&output, &session, path);
	for (long frame_index = 0; ok && frame_index < frame_count; frame_index++) {
		double time_s = request->time_s + (double)frame_index / request->fps;
		ok = playlist_player_seek_ocean(&player, &session, time_s, error) &&
		     output_render_frame(&output, frame_index, time_s, error);
		if (ok)
			print_progress(&progress, frame_index + 1, frame_count);
	}
	ok = output_close(&output, ok, error);
	playlist_player_close(&player);
	session_close(&session);
	return ok;
}

bool run_sample(const struct request *request, struct ocean_error *error)
{
	if (!request->field || request->extent_m == 0 || !request->sample_count)
		return set_cli_error(
			error, OCEAN_BAD_INPUT,
			"sample requires FIELD, --extent and --samples; see `spectral-ocean sample --help`");
	if (!request->output_path || !has_suffix(request->output_path, ".npy"))
		return set_cli_error(error, OCEAN_BAD_INPUT, "-o requires a path that ends in .npy");

	const struct ocean_sample_desc desc = {request->field, request->time_s, request->extent_m,
					       (uint32_t)request->sample_count};
	float *values = malloc(sizeof(float) * desc.samples * desc.samples);
	if (!values)
		return set_cli_error(error, OCEAN_MACHINE_FAILED, "out of memory");
	struct session session;
	bool ok = session_open(&session, request, SESSION_TARGET_NONE, error) &&
		  ocean_sample(session.ocean, &desc, values, error) &&
		  write_npy(request->output_path, values, desc.samples, desc.samples, 1, error);
	session_close(&session);
	free(values);
	return ok;
}

struct audio_export {
	struct playlist_player player;
	struct ocean_audio *audio;
};

static void handle_audio_block(void *context, double time_s)
{
	struct audio_export *export = context;
	playlist_player_advance_audio(&export->player, export->audio, time_s);
}

bool run_audio(const struct request *request, struct ocean_error *error)
{
	double duration_s = request->duration_s > 0 ? request->duration_s : get_setting(request, "loop_s");
	if (duration_s == 0)
		return set_cli_error(error, OCEAN_BAD_INPUT,
				     "audio requires --duration, or a loop_s; see `spectral-ocean audio --help`");
	if (!request->output_path || !has_suffix(request->output_path, ".wav"))
		return set_cli_error(error, OCEAN_BAD_INPUT, "-o requires a path that ends in .wav");
	struct audio_export export = {.audio = ocean_audio_create(request->settings, error)};
	bool ok = export.audio && playlist_player_open(&export.player, request, error);
	if (ok) {
		playlist_player_seek_audio(&export.player, export.audio);
		interrupt_set_audio(export.audio);
		interrupt_begin_write();
		ok = ocean_audio_write_wav(export.audio, request->output_path, duration_s, handle_audio_block, &export,
					   error);
		interrupt_end_write();
		interrupt_set_audio(nullptr);
	}
	playlist_player_close(&export.player);
	ocean_audio_destroy(export.audio);
	return ok;
}
