/* Computes the wave spectrum from the settings. */
#pragma once

#include "moments.h"
#include "settings/sections.h"
#include "waves/spectrum.h"

/* The grid of a tier. The last layer is the sub-grid detail; the others are cascades. */
struct wave_grid {
	int size, layer_count;
};

SeaState compute_sea_state(const struct sea_settings *settings, struct wave_grid grid);
struct ocean_forecast compute_forecast(const struct sea_settings *settings, double time_scale);

/* JONSWAP's level, peak and peakedness after a fetch. */
Lobe compute_wind_lobe(double wind_mps, double fetch_m);
