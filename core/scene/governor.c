#include "governor.h"

#include <math.h>

const struct quality_level quality_levels[LEVEL_COUNT] = {
	{0, 1, 0, 1},     {1, 1, 0, 0.75},   {2, 1, 0, 0.33},    {2, 0.75, 0, 0.26},
	{2, 0.5, 0, 0.2}, {2, 0.5, 30, 0.1}, {2, 0.5, 15, 0.05},
};

static constexpr double window_s = 1;
/* A step up may use this much of the budget. */
static constexpr double step_up_fraction = 0.85;
/* It counts as failed if it is undone this soon. A cost at the very edge of the budget takes minutes to show. */
static constexpr double cost_hysteresis_s = 900;
static constexpr double lateness_hysteresis_s = 120;
static constexpr int max_failed_step_count = 4;

/* The window's cost as a fraction of the budget, had it been drawn at `level`. */
static double predict_load(const struct ocean_governor *governor, int level, double duration_s)
{
	const struct ocean_cost_window *window = &governor->window;
	double auto_ms =
		window->auto_ms * quality_levels[level].relative_cost / quality_levels[governor->level].relative_cost;
	return (window->manual_ms + auto_ms) / (window->budget_fraction * 1000 * duration_s);
}

static void step_down(struct ocean_governor *governor, double duration_s, double now_s)
{
	int level = governor->level + 1;
	/* The costs are rough, so a long fall stops at low to measure again. */
	while (level < OCEAN_LEVEL_LOW && predict_load(governor, level, duration_s) > 1)
		level++;
	double hysteresis_s =
		predict_load(governor, governor->level, duration_s) > 1 ? cost_hysteresis_s : lateness_hysteresis_s;
	governor->level = level;
	if (governor->stepped_up_s > 0 && now_s - governor->stepped_up_s < hysteresis_s)
		governor->failed_step_count += governor->failed_step_count < max_failed_step_count;
	else if (governor->stepped_up_s > 0)
		governor->failed_step_count = 0;
	governor->stepped_up_s = 0;
	governor->over_budget_count = 0;
}

static void step_up(struct ocean_governor *governor, double duration_s, double now_s)
{
	int level = governor->level - 1;
	while (!governor->has_measured && level > 0 &&
	       predict_load(governor, level - 1, duration_s) <= step_up_fraction)
		level--;
	governor->level = level;
	governor->stepped_up_s = now_s;
	governor->under_budget_count = 0;
}

static void evaluate_window(struct ocean_governor *governor, double duration_s, double now_s)
{
	int level = governor->level;
	double load = predict_load(governor, level, duration_s);
	/* Frames that wait behind a game come late at any size, so lateness alone goes no lower than low. */
	bool is_late = 4 * governor->window.late_frame_count > governor->window.auto_frame_count;
	bool is_over = load > 1 || (is_late && level < OCEAN_LEVEL_LOW);
	bool has_room = level > 0 && predict_load(governor, level - 1, duration_s) <= step_up_fraction &&
			(!is_late || level > OCEAN_LEVEL_LOW);
	governor->over_budget_count = is_over ? governor->over_budget_count + 1 : 0;
	governor->under_budget_count = has_room ? governor->under_budget_count + 1 : 0;

	double required_count = governor->has_measured ? 5 * pow(4, governor->failed_step_count) : 1;
	if ((governor->over_budget_count >= 2 || load > 2) && level < LEVEL_COUNT - 1)
		step_down(governor, duration_s, now_s);
	else if (governor->under_budget_count >= required_count)
		step_up(governor, duration_s, now_s);
	governor->has_measured = true;
}

void ocean_governor_add_frame(struct ocean_governor *governor, struct ocean_frame_cost cost, double now_s)
{
	struct ocean_cost_window *window = &governor->window;
	/* After a gap, nothing was showing. */
	bool has_gap = now_s - window->last_frame_s > 2 * window_s + 1e-3 * cost.gpu_ms;
	if (now_s - window->start_s >= window_s) {
		if (window->auto_frame_count > 0 && !window->is_unsettled && !has_gap)
			evaluate_window(governor, now_s - window->start_s, now_s);
		*window = (struct ocean_cost_window){.start_s = now_s, .budget_fraction = 1};
	}
	window->last_frame_s = now_s;
	*(cost.is_auto ? &window->auto_ms : &window->manual_ms) += cost.gpu_ms;
	if (!cost.is_auto)
		return;
	governor->last_auto_frame_s = now_s;
	window->auto_frame_count++;
	window->late_frame_count += cost.is_late;
	window->is_unsettled |= cost.is_unsettled;
	window->budget_fraction = fmin(window->budget_fraction, cost.budget_fraction);
}

void ocean_governor_adopt_level(struct ocean_governor *governor, int level, double now_s)
{
	if (now_s - governor->last_auto_frame_s < 2 * window_s)
		return;
	if (level > governor->level || !governor->has_measured)
		governor->level = level;
	governor->window.is_unsettled = true;
	governor->over_budget_count = governor->under_budget_count = 0;
}

void ocean_settings_apply_level(struct ocean_settings *settings, int level)
{
	const struct quality_level *limits = &quality_levels[(int)fmin(fmax(level, 0), LEVEL_COUNT - 1)];
	settings->quality = limits->quality;
	settings->render_scale = fmin(settings->render_scale, limits->render_scale);
	if (limits->max_fps > 0 && (settings->max_fps == 0 || settings->max_fps > limits->max_fps))
		settings->max_fps = limits->max_fps;
}
