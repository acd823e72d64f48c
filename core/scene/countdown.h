/* A sunrise or a sunset in view, as a countdown ends. */
#pragma once

#include "settings/settings.h"

/* `elapsed_s` is from the countdown's start. With countdown_uses_clock, the result is from `unix_s` instead, and within
 * 12 hours either way. */
double countdown_get_remaining_s(const struct ocean_settings *settings, double elapsed_s, double unix_s);
/* Sets the sun and the moon. */
void countdown_apply(struct ocean_settings *settings, double elapsed_s, double unix_s);
