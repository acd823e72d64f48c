/* The phase of a periodic process, in cycles. It is continuous across changes of period_s. */
#pragma once

#include <math.h>
#include <stdint.h>

struct phase_accumulator {
	double period_s;
	double anchor_s, anchor_cycles;
};

static inline double phase_get_cycles(const struct phase_accumulator *phase, double time_s)
{
	return phase->anchor_cycles + (time_s - phase->anchor_s) / phase->period_s;
}

static inline double phase_get_time_s(const struct phase_accumulator *phase, double cycles)
{
	return phase->anchor_s + (cycles - phase->anchor_cycles) * phase->period_s;
}

/* A zeroed accumulator starts at time 0, so an ocean that resumes from a saved clock has the same phases. */
static inline void phase_set_period(struct phase_accumulator *phase, double period_s, double time_s)
{
	if (phase->period_s == 0)
		*phase = (struct phase_accumulator){period_s};
	else if (period_s != phase->period_s)
		*phase = (struct phase_accumulator){period_s, time_s, phase_get_cycles(phase, time_s)};
}

static inline void phase_set_cycles(struct phase_accumulator *phase, double cycles, double time_s)
{
	*phase = (struct phase_accumulator){phase->period_s, time_s, cycles};
}

/* The epsilon puts the end of a loop on the same side of a tick as its start, despite rounding errors. */
static inline int64_t get_whole_cycles(double cycles)
{
	return (int64_t)floor(cycles + 1e-6);
}

/* From 0 to `count` - 1. A `count` of 0 is no loop. */
static inline int64_t wrap_cycle_index(int64_t index, int64_t count)
{
	return count > 0 ? (index % count + count) % count : index;
}

static inline double get_cycle_fraction(double cycles)
{
	return fmax(cycles - (double)get_whole_cycles(cycles), 0);
}

/* The smallest period of at least period_s that divides `loop_s`, or `loop_s` itself. A `loop_s` of 0 is no loop. */
static inline double fit_period_to_loop(double period_s, double loop_s)
{
	return loop_s > 0 && isfinite(period_s) ? loop_s / fmax(floor(loop_s / period_s + 1e-6), 1) : period_s;
}

/* The same, but a period of more than twice `loop_s` becomes infinite rather than much faster. */
static inline double fit_slow_period_to_loop(double period_s, double loop_s)
{
	return loop_s > 0 && loop_s < 0.5 * period_s ? INFINITY : fit_period_to_loop(period_s, loop_s);
}
