/* Layout of a LAYER view's square panels: one centred row. Lengths are fractions of the image width. */
#ifndef RENDER_PANELS_H
#define RENDER_PANELS_H

#include "shared.h"

SHARED real get_panel_pitch(real panel_count, real height_over_width)
{
	return fmin(1.0 / panel_count, 0.6 * height_over_width);
}

#endif
