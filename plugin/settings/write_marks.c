#include "write_marks.h"

#include "globals.h"

#include <string.h>

/* The fields of libobs's struct obs_data_item that directly precede the item's name. */
struct item_sizes {
	size_t value_length, value_size, default_length, default_size, autoselect_size, capacity;
};

void write_mark_clear(obs_data_item_t **item)
{
	switch (obs_data_item_gettype(*item)) {
	case OBS_DATA_NUMBER:
		obs_data_item_set_default_int(item, 0);
		break;
	case OBS_DATA_BOOLEAN:
		obs_data_item_set_default_bool(item, false);
		break;
	case OBS_DATA_STRING:
		obs_data_item_set_default_string(item, "");
		break;
	default:
		return;
	}
	obs_data_item_unset_default_value(*item);
}

static bool is_unpadded(obs_data_item_t *item)
{
	struct item_sizes sizes;
	memcpy(&sizes, obs_data_item_get_name(item) - sizeof(sizes), sizeof(sizes));
	/* A value that needs no padding cannot carry a mark. */
	return sizes.value_length == sizes.value_size && sizes.value_size % (size_t)base_get_alignment() != 0;
}

bool write_mark_is_set(obs_data_item_t *item)
{
	return globals.has_write_marks && is_unpadded(item);
}

bool write_marks_probe(void)
{
	obs_data_t *data = obs_data_create();
	obs_data_set_int(data, "probe", 1);
	obs_data_item_t *item = obs_data_item_byname(data, "probe");
	uintptr_t header_size = (uintptr_t)obs_data_item_get_name(item) - (uintptr_t)item;
	globals.has_write_marks = header_size >= sizeof(struct item_sizes) && header_size <= 256 && is_unpadded(item);
	write_mark_clear(&item);
	globals.has_write_marks = globals.has_write_marks && !is_unpadded(item);
	obs_data_item_set_int(&item, 1);
	globals.has_write_marks = globals.has_write_marks && is_unpadded(item);
	obs_data_item_release(&item);
	obs_data_release(data);
	return globals.has_write_marks;
}
