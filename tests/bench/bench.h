/* The benchmark's modules. Each prints Markdown rows as it measures them, and exits on any failure. */
#pragma once

#include "cli/frame_profiler.h"

#include <stdio.h>
#include <stdlib.h>

enum {
	FPS = 60
};

/* The budgets that do not depend on the scene. scenes.c has the others. */
static constexpr double max_wave_step_us = 17;
static constexpr double max_4k_ratio = 4;
static constexpr double max_graphics_thread_median_ms = 0.15;
static constexpr double max_graphics_thread_p99_ms = 0.5;
static constexpr double max_billboard_ms = 0.1; /* more on the graphics thread, for each */
static constexpr double max_cpu_percent = 3;
static constexpr double max_sound_cpu_percent = 2;
static constexpr double max_slowest_frame_ratio = 1.5;
static constexpr double max_background_submission_ms = 2;
static constexpr double max_warm_start_ms = 300;
static constexpr double max_cold_start_ms = 1200;
static constexpr double max_build_ms = 250;

/* The `smoke` option reduces these, so that a CPU driver can check that the benchmark runs. */
extern struct workload {
	uint32_t size_divisor;
	double api_fps;      /* in simulation time */
	size_t frame_count;  /* for each scene */
	size_t scene_stride; /* 1 selects every scene */
	const char *source_tier;
} workload;

double get_time_ms(void);
void exit_unless(bool ok, const char *message);
/* `columns` are separated by " | ". */
void print_table_header(const char *columns);
/* Prints " VALUE |", in bold if it exceeds `budget`, which may be INFINITY. Returns whether it does. */
bool print_cell(double value, int decimal_count, double budget);
/* A whole row of a table with budget_columns. */
void print_budget_row(const char *name, double value, int decimal_count, double budget);
static const char budget_columns[] = "Measurement | Result | Budget";

struct scene_result {
	struct frame_profile profile;
	bool is_open_sea;
	/* The largest submission that shades no frame, by the entry-GPU estimate, and its slowest pass. */
	struct ocean_pass_time background;
};

/* The scenes at 1080p: each preset in each tier, and then the random settings. Valid until the next call. */
size_t count_scenes(void);
const char *get_scene_json(size_t index);
void report_presets(void);
void report_sizes(void);
void report_random_scenes(void);
void report_scenes_in_libobs(void);
void report_billboard_scenes(void);

void api_compile_pipelines(void);
/* Keeps the GPU busy for `duration_ms`, since an idle GPU lowers its clocks. */
void api_raise_clocks(double duration_ms);
struct scene_result api_time_scene(const char *json, size_t frame_count);
void api_report_changes(void);
void api_stop(void);

/* `module_path` must name the instrumented module, which links hooks.c. */
void libobs_start(const char *module_path, const char *data_path);
void libobs_report_cold_start(void);
void libobs_report_warm_start(void);
void libobs_report_cpu_usage(void);
void libobs_report_live_scenarios(void);
void libobs_report_automation(void);
/* It creates the sources that report_billboard_scenes shows. */
void libobs_report_billboards(void);
struct frame_profile libobs_time_scene(const char *json);
void libobs_stop(void);
