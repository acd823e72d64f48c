#include "billboard_slots.h"

#include "settings/billboard_list.h"
#include "shared.h"

struct billboard_slot create_billboard_slot(const struct ocean_billboard *billboard)
{
	struct billboard_slot slot = {get_billboard_content_id(billboard), .is_listed = true};
	for (enum ocean_billboard_field field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
		slot.values[field] = ocean_billboard_get_value(billboard, field);
	return slot;
}

enum match {
	MATCH_ALL,
	MATCH_CONTENT,
	MATCH_VALUES, /* a source was renamed, or another was chosen */
	MATCH_COUNT
};

static bool is_match(const struct billboard_slot *slot, const struct billboard_slot *item, enum match match)
{
	bool has_content = slot->content_id == item->content_id &&
			   slot->values[OCEAN_BILLBOARD_MOUNT] == item->values[OCEAN_BILLBOARD_MOUNT],
	     has_values = slot->is_listed && are_bytes_equal(slot->values, item->values, sizeof(slot->values));
	return (has_content || match == MATCH_VALUES) && (has_values || match == MATCH_CONTENT);
}

/* Returns BILLBOARD_SLOT_COUNT if there is none. */
static size_t find_matching_slot(const struct billboard_slot *slots, const bool *is_reserved,
				 const struct billboard_slot *item, enum match match)
{
	size_t index = 0;
	while (index < BILLBOARD_SLOT_COUNT && (is_reserved[index] || !is_match(&slots[index], item, match)))
		index++;
	return index;
}

/* Returns the free slot, or else the unlisted one with the least presence. */
static size_t find_least_present_slot(const struct billboard_slot *slots, const struct billboard_pose *poses,
				      const bool *is_reserved)
{
	size_t best_index = 0;
	double min_presence = INFINITY;
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++) {
		double presence = poses[i].presence + slots[i].is_listed;
		if (!is_reserved[i] && presence < min_presence) {
			best_index = i;
			min_presence = presence;
		}
	}
	return best_index;
}

void billboard_slots_reserve(struct billboard_slot slots[BILLBOARD_SLOT_COUNT], const struct billboard_pose *poses,
			     const struct ocean_settings *settings, size_t slot_indices[OCEAN_MAX_BILLBOARDS])
{
	bool is_reserved[BILLBOARD_SLOT_COUNT] = {}, has_slot[OCEAN_MAX_BILLBOARDS] = {};
	const struct ocean_billboard *billboard;
	for (enum match match = MATCH_ALL; match < MATCH_COUNT; match++) {
		for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++) {
			if (has_slot[i])
				continue;
			const struct billboard_slot item = create_billboard_slot(billboard);
			slot_indices[i] = find_matching_slot(slots, is_reserved, &item, match);
			has_slot[i] = slot_indices[i] < BILLBOARD_SLOT_COUNT;
			if (has_slot[i])
				is_reserved[slot_indices[i]] = true;
		}
	}
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++) {
		if (has_slot[i])
			continue;
		size_t index = slot_indices[i] = find_least_present_slot(slots, poses, is_reserved);
		slots[index] = create_billboard_slot(billboard);
		slots[index].is_listed = false;
		is_reserved[index] = true;
	}
}

void billboard_slots_assign(struct billboard_slot slots[BILLBOARD_SLOT_COUNT], const struct ocean_settings *settings,
			    const size_t slot_indices[OCEAN_MAX_BILLBOARDS])
{
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++)
		slots[i].is_listed = false;
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++) {
		struct billboard_slot *slot = &slots[slot_indices[i]], old_slot = *slot;
		*slot = create_billboard_slot(billboard);
		slot->previous_content_id = slot->content_id != old_slot.content_id ? old_slot.content_id : 0;
	}
}

void billboard_slots_free_unlisted(struct billboard_slot slots[BILLBOARD_SLOT_COUNT])
{
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++)
		if (!slots[i].is_listed)
			slots[i] = (struct billboard_slot){};
}

/* From the air, refraction would flatten an upright billboard, so a submerged one lies flat. */
static double get_tilt_deg(enum ocean_mount mount, const struct ocean_settings *settings)
{
	if (mount == OCEAN_MOUNT_SUBMERGED && settings->camera_height_m <= 0)
		return -settings->camera_pitch_deg;
	return mount == OCEAN_MOUNT_STANDING ? 0 : 90;
}

struct billboard_pose compute_billboard_pose(const struct billboard_slot *slot, const struct ocean_settings *settings)
{
	const double *values = slot->values;
	if (slot->content_id == 0)
		return (struct billboard_pose){};
	return (struct billboard_pose){
		values[OCEAN_BILLBOARD_X],
		values[OCEAN_BILLBOARD_Y],
		values[OCEAN_BILLBOARD_Z],
		values[OCEAN_BILLBOARD_WIDTH],
		values[OCEAN_BILLBOARD_MAX_HEIGHT],
		isnan(values[OCEAN_BILLBOARD_BEARING]) ? settings->camera_yaw_deg + 180
						       : values[OCEAN_BILLBOARD_BEARING],
		get_tilt_deg((enum ocean_mount)values[OCEAN_BILLBOARD_MOUNT], settings),
		values[OCEAN_BILLBOARD_OPACITY],
		values[OCEAN_BILLBOARD_LIGHTING],
		slot->is_listed,
	};
}
