/* How long each event shows. The trigger queue needs that, as well as the renderer. */
#include "ocean.h"

double ocean_event_get_duration_s(enum ocean_event_type type)
{
	static const double durations_s[OCEAN_EVENT_COUNT] = {
		[OCEAN_EVENT_BIG_WAVE] = 13, [OCEAN_EVENT_LIGHTNING] = 3, [OCEAN_EVENT_FISH_SCHOOL] = 9,
		[OCEAN_EVENT_DOLPHINS] = 11, [OCEAN_EVENT_WHALE] = 15,
	};
	return (unsigned)type < OCEAN_EVENT_COUNT ? durations_s[type] : 0;
}
