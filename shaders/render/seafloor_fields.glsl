// Seafloor fields for `sample` and the map views. Heights are relative to the mean seafloor level.
#include "seafloor/zones.glsl"

#include "fields.def"
#include "seafloor/maps.glsl"

float sample_seafloor_field(int field, vec2 point, float width_m)
{
	if (field == FIELD_FLOOR_ZONE)
		return float(get_bottom_type(sample_zone_cell(point)));
	return field == FIELD_FLOOR_HEIGHT
		       ? sample_seafloor_top_m(point, width_m)
		       : sample_seafloor(SEAFLOOR_MATERIAL, point, width_m)[field - FIELD_FLOOR_ALBEDO];
}
