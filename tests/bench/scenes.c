/* The scenes that are timed, and their budgets. */
#include "bench.h"
#include "video_sources.h"

#include <math.h>
#include <string.h>

enum {
	TIER_COUNT = 3,
	RANDOM_SCENE_COUNT = 50
};

static constexpr double random_budget_factor = 1.3;

/* At 1080p, by tier: for the open sea, and for a scene with a dive, seafloor, shore, rain, mesh or billboard. */
static const struct budget {
	double frame_ms, estimate_ms, memory_mb;
} budgets[2][TIER_COUNT] = {
	{{0.8, 5.4, 160}, {0.5, 2.6, 96}, {0.27, 1.3, 64}},
	{{2.2, 9, 320}, {1.4, 5.4, 192}, {0.8, 2.7, 128}},
};

/* Timed at other sizes and in libobs: the open sea, meshes under water, and a shore. */
static const char *const representative_presets[] = {"open-ocean", "coral-reef", "tropical-beach"};
static constexpr size_t representative_scene_count = TIER_COUNT * sizeof(representative_presets) / sizeof(const char *);

static size_t count_presets(void)
{
	return (size_t)ocean_param_find("preset")->max + 1;
}

size_t count_scenes(void)
{
	return count_presets() * TIER_COUNT + RANDOM_SCENE_COUNT;
}

static const char *get_preset_name(size_t scene_index)
{
	/* Each random scene starts from another preset. */
	size_t index = scene_index < count_presets() * TIER_COUNT ? scene_index / TIER_COUNT : scene_index * 7;
	return ocean_param_find("preset")->names[index % count_presets()];
}

static const char *get_tier_name(size_t scene_index)
{
	return ocean_param_find("quality")->names[scene_index % TIER_COUNT];
}

/* Prints a third of the settings that affect the image, each uniformly random over its range. */
static void print_random_values(FILE *json, unsigned short seed)
{
	unsigned short state[3] = {9, seed, 2027};
	const struct ocean_param *param;
	for (size_t i = 1; (param = ocean_param_at(i)); i++) {
		bool affects_image = ocean_param_is_in_preset(param) || strcmp(param->group, "text") == 0 ||
				     strcmp(param->group, "weather") == 0;
		if (!affects_image || param->type >= OCEAN_PARAM_TEXT || erand48(state) > 1.0 / 3)
			continue;
		double value = param->min + erand48(state) * (param->max - param->min);
		fprintf(json, ", \"%s\": ", param->key);
		if (param->type == OCEAN_PARAM_CHOICE)
			fprintf(json, "\"%s\"", param->names[lround(value)]);
		else
			fprintf(json, "%.*f", param->type == OCEAN_PARAM_NUMBER ? 2 : 0, value);
	}
}

/* A `random_seed` of 0 keeps the preset's values. Valid until the next call. */
static const char *format_scene(const char *preset, const char *tier, uint32_t height, size_t random_seed)
{
	static thread_local char text[4096];
	FILE *json = fmemopen(text, sizeof(text), "w");
	height /= workload.size_divisor;
	fprintf(json, "{\"preset\": \"%s\", \"quality\": \"%s\", \"width\": %u, \"height\": %u", preset, tier,
		height * 16 / 9, height);
	if (random_seed)
		print_random_values(json, (unsigned short)random_seed);
	fputc('}', json);
	fclose(json);
	return text;
}

const char *get_scene_json(size_t index)
{
	size_t first_random_index = count_scenes() - RANDOM_SCENE_COUNT;
	return format_scene(get_preset_name(index), get_tier_name(index), 1080,
			    index < first_random_index ? 0 : 1 + index - first_random_index);
}

#define PROFILE_COLUMNS "Tier | Budget | Frame, ms | 99th percentile | Estimate, ms | Memory, MB"

/* Returns whether any figure exceeds `budget_factor` times its budget. */
static bool print_profile_cells(const struct scene_result *result, size_t scene_index, double budget_factor)
{
	const struct budget *budget = &budgets[!result->is_open_sea][scene_index % TIER_COUNT];
	printf(" %s | %s |", get_tier_name(scene_index), result->is_open_sea ? "open sea" : "full");
	bool is_over_budget = print_cell(result->profile.frame_ms, 3, budget_factor * budget->frame_ms);
	print_cell(result->profile.p99_ms, 2, INFINITY);
	is_over_budget |= print_cell(result->profile.estimate_ms, 2, budget_factor * budget->estimate_ms);
	is_over_budget |= print_cell(result->profile.memory_mb, 0, budget_factor * budget->memory_mb);
	return is_over_budget;
}

/* The slowest frame is one that also refreshes the clouds, the lighting and the foam. */
void report_presets(void)
{
	double wave_step_us = 0;
	api_raise_clocks(1000);
	print_table_header("Preset at 1080p | " PROFILE_COLUMNS
			   " | Slowest frame / median | Background submission, ms | Its pass");
	for (size_t i = 0; i < count_presets() * TIER_COUNT; i += workload.scene_stride) {
		const struct scene_result result = api_time_scene(get_scene_json(i), workload.frame_count);
		printf("| %s |", get_preset_name(i));
		print_profile_cells(&result, i, 1);
		print_cell(result.profile.max_ms / result.profile.median_ms, 2, max_slowest_frame_ratio);
		print_cell(result.background.ms, 1, max_background_submission_ms);
		printf(" %s |\n", result.background.name);
		if (i == 0)
			wave_step_us = 1000 * result.profile.simulation_ms;
	}
	print_table_header(budget_columns);
	print_budget_row("Wave step inside a frame of open-ocean at high, µs", wave_step_us, 1, max_wave_step_us);
}

void report_sizes(void)
{
	static const uint32_t heights[] = {720, 1080, 2160};
	api_raise_clocks(300);
	print_table_header("Preset | Tier | 720p: frame, estimate, memory | 1080p | 4K | 4K / 1080p: frame | Estimate");
	for (size_t i = 0; i < representative_scene_count; i += workload.scene_stride) {
		const char *preset = representative_presets[i / TIER_COUNT];
		struct frame_profile profiles[3];
		printf("| %s | %s |", preset, get_tier_name(i));
		for (size_t size = 0; size < 3; size++) {
			profiles[size] = api_time_scene(format_scene(preset, get_tier_name(i), heights[size], 0),
							workload.frame_count / 2)
						 .profile;
			printf(" %.2f %.2f %.0f |", profiles[size].frame_ms, profiles[size].estimate_ms,
			       profiles[size].memory_mb);
		}
		print_cell(profiles[2].frame_ms / profiles[1].frame_ms, 2, max_4k_ratio);
		print_cell(profiles[2].estimate_ms / profiles[1].estimate_ms, 2, max_4k_ratio);
		putchar('\n');
	}
}

/* A row that is over budget has the pass times and the settings, to locate the cause. */
void report_random_scenes(void)
{
	api_raise_clocks(300);
	printf("\nThe limit is %g times the budget.\n", random_budget_factor);
	print_table_header("Random settings at 1080p | " PROFILE_COLUMNS " | If over: passes in µs, and settings");
	for (size_t i = count_scenes() - RANDOM_SCENE_COUNT; i < count_scenes(); i += workload.scene_stride) {
		const struct scene_result result = api_time_scene(get_scene_json(i), workload.frame_count / 2);
		printf("| %zu, from %s |", i + RANDOM_SCENE_COUNT + 1 - count_scenes(), get_preset_name(i));
		if (print_profile_cells(&result, i, random_budget_factor)) {
			const struct ocean_stats *stats = &result.profile.stats;
			for (const struct ocean_pass_time *pass = stats->passes;
			     pass < stats->passes + stats->pass_count; pass++)
				if (pass->ms > 0)
					printf(" %s %.0f,", pass->name, 1000 * pass->ms);
			printf(" `%s`", get_scene_json(i));
		}
		puts(" |");
	}
}

void report_scenes_in_libobs(void)
{
	print_table_header("Preset in libobs at 1080p | " PROFILE_COLUMNS);
	for (size_t i = 0; i < representative_scene_count; i += workload.scene_stride) {
		const char *preset = representative_presets[i / TIER_COUNT];
		const struct scene_result result = {libobs_time_scene(format_scene(preset, get_tier_name(i), 1080, 0)),
						    .is_open_sea = i < TIER_COUNT};
		printf("| %s |", preset);
		print_profile_cells(&result, i, 1);
		putchar('\n');
	}
}

void report_billboard_scenes(void)
{
	/* By night, billboards also light the water. */
	static const char *const presets[] = {"open-ocean", "moonlit"};
	print_table_header("With four 1080p sources | " PROFILE_COLUMNS);
	for (size_t i = 0; i < TIER_COUNT * sizeof(presets) / sizeof(presets[0]); i += workload.scene_stride) {
		char *json = format_billboard_scene(presets[i / TIER_COUNT], get_tier_name(i));
		printf("| %s |", presets[i / TIER_COUNT]);
		print_profile_cells(&(struct scene_result){libobs_time_scene(json)}, i, 1);
		putchar('\n');
		free(json);
	}
}
