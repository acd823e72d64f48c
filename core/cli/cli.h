/* The command-line program. It uses only the library's public header. */
#pragma once

#include <ocean.h>
#include <stdio.h>

struct request {
	const char *field, *output_path, *preset_directory;
	struct ocean_settings *settings;
	double time_s, fps, extent_m, duration_s;
	long frame_count, sample_count; /* 0 if the option is absent */
	bool prints_json;
};

/* Sets `error` and returns false. The core's set_error is not public. */
__attribute__((format(printf, 3, 4))) bool set_cli_error(struct ocean_error *error, enum ocean_status status,
							 const char *format, ...);
__attribute__((format(printf, 1, 2))) void print_warning(const char *format, ...);
double get_setting(const struct request *request, const char *key);

struct session {
	struct ocean_device *device;
	struct ocean *ocean;
	struct ocean_target *target;
	uint32_t width, height;
};

enum session_target {
	SESSION_TARGET_NONE,
	SESSION_TARGET_READBACK,
	SESSION_TARGET_GPU_ONLY
};

/* Call session_close even if this fails. */
[[nodiscard]] bool session_open(struct session *session, const struct request *request, enum session_target target,
				struct ocean_error *error);
void session_close(struct session *session);

[[nodiscard]] bool run_render(const struct request *request, struct ocean_error *error);
[[nodiscard]] bool run_sample(const struct request *request, struct ocean_error *error);
[[nodiscard]] bool run_audio(const struct request *request, struct ocean_error *error);
[[nodiscard]] bool run_bench(const struct request *request, struct ocean_error *error);
[[nodiscard]] bool run_params(const struct request *request, struct ocean_error *error);
[[nodiscard]] bool run_presets(const struct request *request, struct ocean_error *error);
[[nodiscard]] bool run_doctor(const struct request *request, struct ocean_error *error);
