/* Gives each billboard a slot that lasts through changes of the list, so that transitions can interpolate it. */
#pragma once

#include "settings/settings.h"

enum {
	BILLBOARD_SLOT_COUNT = 2 * OCEAN_MAX_BILLBOARDS /* a whole list may leave while another arrives */
};

/* Transitions interpolate each of these. */
struct billboard_pose {
	double x_m, y_m, z_m, width_m, max_height_m;
	double bearing_deg; /* that its front faces */
	double tilt_deg;    /* 0 is upright, and 90 faces up */
	double opacity, painted_weight;
	double presence; /* 0 before it arrives and after it has left */
};

/* More than the crests that pass over its bottom edge. */
static inline bool is_billboard_in_water(const struct billboard_pose *pose)
{
	return pose->presence > 0 && (pose->y_m < 0 || pose->presence < 1);
}

struct billboard_slot {
	double content_id;          /* 0 if the slot is free */
	double previous_content_id; /* shows until a new content has its first frame */
	double values[OCEAN_BILLBOARD_FIELD_COUNT];
	bool is_listed;
};

/* Sets `slot_indices` to the slot of each billboard in `settings`. One that is new gets a slot that is not yet listed.
 * `poses` are the current ones. */
void billboard_slots_reserve(struct billboard_slot slots[BILLBOARD_SLOT_COUNT], const struct billboard_pose *poses,
			     const struct ocean_settings *settings, size_t slot_indices[OCEAN_MAX_BILLBOARDS]);
/* Lists the reserved slots with their new values, and no others. */
void billboard_slots_assign(struct billboard_slot slots[BILLBOARD_SLOT_COUNT], const struct ocean_settings *settings,
			    const size_t slot_indices[OCEAN_MAX_BILLBOARDS]);
void billboard_slots_free_unlisted(struct billboard_slot slots[BILLBOARD_SLOT_COUNT]);

/* Returns a listed slot. */
struct billboard_slot create_billboard_slot(const struct ocean_billboard *billboard);
/* `settings` has a resolved camera. */
struct billboard_pose compute_billboard_pose(const struct billboard_slot *slot, const struct ocean_settings *settings);
