#pragma once

#include "waves/foam.h"

/* Monahan's fraction of the sea that is white, for a wind at 10 m. */
double compute_monahan_coverage(double wind_mps);

/* Sets each foam layer's breaking threshold so that the sea's mean cover is Monahan's. */
void whitecaps_calibrate(SeaState *sea);
