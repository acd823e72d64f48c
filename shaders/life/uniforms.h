#ifndef LIFE_UNIFORMS_H
#define LIFE_UNIFORMS_H

#include "shared.h"

/* Also the cells of the skin atlas. */
#define SPECIES_SARDINE 0
#define SPECIES_JACK 1
#define SPECIES_SNAPPER 2
#define SPECIES_DAMSELFISH 3
#define SPECIES_SERGEANT_MAJOR 4
#define SPECIES_SURGEONFISH 5
#define SPECIES_BASS 6
#define SPECIES_RAY 7

/* A skin runs from the nose at u = 0 to the tail's tip. The body ends at SKIN_TAIL_U, and spans SKIN_BODY_V each way
 * from v = 0.5, with the fins beyond it. */
#define SKIN_TAIL_U 0.8
#define SKIN_BODY_V 0.33

/* In body lengths, for each beat of the tail. It gives Bainbridge's frequency at 7 Hz. */
#define STRIDE_LENGTHS 0.61
#define TAIL_AMPLITUDE_LENGTHS 0.18 /* peak to peak */

/* A group is a bundle of files, one fish behind another. Distances are in body lengths. */
#define FILE_RADIUS_LENGTHS 0.43 /* each file has a disc of this radius in the cross-section */
#define RANK_SPACING_LENGTHS 1.55
#define MILL_RANK_COUNT 40u
#define MILL_RADIUS_LENGTHS 10.0
#define MILL_ASPECT 1.9 /* squared, the height of a mill's cross-section over its width */
#define SHOAL_SPACING_LENGTHS 3.2

SHARED real count_school_ranks(real member_count)
{
	return ceil(1.25 * pow(member_count, 1.0 / 3.0));
}

/* Of the cross-section. */
SHARED real get_bundle_radius_lengths(real file_count)
{
	return FILE_RADIUS_LENGTHS * sqrt(file_count);
}

/* Returns how far a shoal's paths are centred from its own centre, for `member_count` sites on a disc. */
SHARED real get_shoal_radius_lengths(real member_count)
{
	return 0.5 * SHOAL_SPACING_LENGTHS * sqrt(member_count);
}

#endif
