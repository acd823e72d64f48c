/* Converts between an ocean_clock and the state that it saves. */
#pragma once

#include "animator.h"
#include "cloud_drift.h"

struct ocean_clock capture_clock(const struct animator *animator, const struct cloud_drift *drift);
/* The drift has no wind until the next cloud_drift_set_wind, which continues from the clock's position. */
void restore_clock(struct animator *animator, struct cloud_drift *drift, const struct ocean_clock *clock);
