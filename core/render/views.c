#include "views.h"

#include "settings/seafloor_types.h"

static const struct view_info rows[] = {
#define VIEW(number, id, name, kind, title, panels, unit) [number] = {kind, title, panels, unit},
#include "settings/views.def"
#undef VIEW
};

const struct view_info *view_get_info(enum view view)
{
	return &rows[view];
}

bool view_is_shaded(enum view view)
{
	return rows[view].kind == KIND_SHADED;
}

bool view_is_optics(enum view view)
{
	return rows[view].kind == KIND_OPTICS;
}

bool view_shows_foam(enum view view)
{
	return (view_is_shaded(view) && view != VIEW_NO_FOAM) || view == VIEW_FOAM || view == VIEW_FOAM_HISTORY;
}

struct view_range view_get_range(enum view view, const SeaState *sea)
{
	double height_m = fmax(0.75 * sea->height_m, 0.01), slope = fmax(1.5 * sqrt((double)sea->slope_variance), 0.01);
	switch (view) {
	case VIEW_HEIGHT:
	case VIEW_DISPLACEMENT:
		return (struct view_range){-height_m, height_m};
	case VIEW_SLOPES:
	case VIEW_DERIVATIVES:
	case VIEW_NORMAL:
		return (struct view_range){-slope, slope};
	case VIEW_DETAIL_NORMAL:
		return (struct view_range){-0.5 * slope, 0.5 * slope};
	case VIEW_FLOOR_HEIGHT:
		return (struct view_range){-0.6, 0.6};
	case VIEW_FLOOR_ZONES:
		return (struct view_range){0, BOTTOM_COUNT - 1};
	case VIEW_FLOOR_ALBEDO:
		return (struct view_range){0, 0.5};
	case VIEW_CAUSTICS:
		return (struct view_range){0, 3};
	case VIEW_GOD_RAYS:
	case VIEW_JACOBIAN:
		return (struct view_range){0.25, 1.75};
	case VIEW_SPECTRUM_WIND:
	case VIEW_SPECTRUM_SWELL:
	case VIEW_SPECTRUM:
		return (struct view_range){-16, 4};
	case VIEW_FREQUENCY_DERIVATIVE:
		return (struct view_range){-1, 1.5};
	case VIEW_GAUSSIANS:
		return (struct view_range){-3, 3};
	case VIEW_CASCADE_SPECTRUM:
	case VIEW_EVOLVED_SPECTRUM:
		return (struct view_range){-8, 0};
	default:
		return (struct view_range){0, 1};
	}
}
