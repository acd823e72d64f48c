/* The diagnostic views. */
#pragma once

#include "render/uniforms.h"
#include "waves/sea_state.h"

struct view_info {
	enum view_kind : uint8_t {
		KIND_SHADED,
		KIND_OPTICS,
		KIND_SURFACE,
		KIND_LAYER,
		KIND_CHART,
		KIND_MAP
	} kind;
	const char *title, *panels, *unit;
};

const struct view_info *view_get_info(enum view view);
/* Whether the view is the lit sea, not data. */
bool view_is_shaded(enum view view);
/* Whether it is data that the full shading pass computes. */
bool view_is_optics(enum view view);
bool view_shows_foam(enum view view);

/* The ends of the colour map. */
struct view_range {
	double min, max;
};

struct view_range view_get_range(enum view view, const SeaState *sea);
