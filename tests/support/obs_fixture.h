/* Runs the built module in real libobs. Paths are relative to the build's tests directory. */
#pragma once

#include "faults.h"
#include "harness.h"
#include "obs_host.h"

#include <stdio.h>
#include <util/platform.h>

enum {
	WIDTH = 160,
	HEIGHT = 90,
	PIXEL_COUNT = WIDTH * HEIGHT
};

/* The log lines that the module wrote, and libobs's reports of more audio buffering. */
extern char log_text[];
int count_log_matches(const char *substring);

/* Each also clears the log and the faults. */
void start_obs(uint32_t fps);
void start_obs_with_canvas(struct host_desc canvas);
/* Starts OBS with a module configuration directory, which persists for the whole suite. */
void start_obs_with_config(void);
const char *get_config_path(const char *name);
/* Allows the one allocation that libobs keeps for a reference that is never released. */
void expect_leaked_reference(void);
/* Releases `source`, stops OBS, and asserts that nothing leaked and no validation error was logged. */
void stop_obs(obs_source_t *source);

obs_source_t *create_source(const char *json);
/* For tests of settings alone: starts OBS with a configuration directory, a high frame rate and no usable GPU. */
obs_source_t *start_source_without_gpu(const char *json);
void update_source(obs_source_t *source, const char *json);
/* Unlike update_source, it does not wait, so OBS's graphics thread may call it. */
void send_update(obs_source_t *source, const char *json);
/* Replaces all settings, as Undo and Cancel do. */
void restore_settings(obs_source_t *source, const char *json);
/* Releases `source`, and returns what a restart of OBS would load. */
obs_source_t *save_and_reload(obs_source_t *source);
/* Without a `source`, it is a frontend hotkey. */
void press_hotkey(obs_source_t *source, const char *name);
double get_saved_number(obs_source_t *source, const char *key);
/* NaN if the status lacks the key. */
double get_status_number(obs_source_t *source, const char *key);
/* Returns `error` if `request` is non-null, and otherwise `response`. Free it with bfree. Thread-safe. */
char *call_procedure(obs_source_t *source, const char *name, const char *request);

/* These results are valid until the end of the test. */
const char *get_saved_text(obs_source_t *source, const char *key);
const char *get_settings_json(obs_source_t *source);
const char *get_status_json(obs_source_t *source);
/* Calls set_settings, and returns its error. */
const char *request_settings(obs_source_t *source, const char *request);

/* Returns a property's description, or "" if it is hidden. Valid until the next call. */
const char *get_property_label(obs_source_t *source, const char *name);
void click_button(obs_source_t *source, const char *name);
void choose_path(obs_source_t *source, const char *name, const char *path);
void assert_status(obs_source_t *source, const char *substring);
void wait_for_status(obs_source_t *source, const char *substring);
void wait_for_status_to_clear(obs_source_t *source, const char *substring);

uint8_t *take_screenshot(obs_source_t *source);
uint8_t *render_with_cli(const char *arguments, size_t pixel_count);
void wait_for_image(obs_source_t *source, const uint8_t *expected, size_t pixel_count);

#define wait_until(condition)                                                     \
	for (double deadline_s = get_time_s() + 90; !(condition); os_sleep_ms(5)) \
	ck_assert_msg(get_time_s() < deadline_s, "timed out waiting for %s", #condition)

double get_time_s(void);
void wait_for_frames(uint32_t frame_count);
/* Waits for 1 s without a GPU submission. Returns the total submission count. */
long wait_until_idle(void);
void write_text_file(const char *path, const char *text);
void assert_no_rejection(obs_source_t *source);
