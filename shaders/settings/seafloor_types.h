/* Bottom types, feature types and limits of the seafloor settings. */
#ifndef SETTINGS_SEAFLOOR_TYPES_H
#define SETTINGS_SEAFLOOR_TYPES_H

#define MAX_ZONES 32 /* along each side */
#define MAX_FEATURES 20000

#define BOTTOM_MUD 0
#define BOTTOM_SAND 1
#define BOTTOM_GRAVEL 2
#define BOTTOM_ROCK 3
#define BOTTOM_RIPPLES_FINE 4
#define BOTTOM_RIPPLES_COARSE 5
#define BOTTOM_COUNT 6

#define FEATURE_POCKMARK 0
#define FEATURE_SCAR 1
#define FEATURE_SCOUR 2
#define FEATURE_BOX 3 /* this and higher values are objects */
#define FEATURE_CYLINDER 4
#define FEATURE_MINE 5
#define FEATURE_ROCK 6
#define FEATURE_BOULDER 7
#define FEATURE_CABLE 8
#define FEATURE_WRECK 9
#define FEATURE_TRIANGLE 11 /* of a wreck; not in recipes */

#endif
