// Zone lookup through the domain warp that all consumers use. The grid repeats by mirroring.
#include "uniforms.h"

BUFFER(scalar, readonly, Seafloor, seafloor);

// Returns cell coordinates relative to the grid's north-west corner.
vec2 transform_to_zone_space(vec2 point)
{
	vec2 coord = point / seafloor.zone_m;
	if (seafloor.feather_m > 0.0)
		coord = vec2(warp_zone_coordinate(coord.x, coord.y, seafloor.seed, 0),
			     warp_zone_coordinate(coord.x, coord.y, seafloor.seed, 1));
	return coord + 0.5 * vec2(seafloor.columns, seafloor.rows);
}

uint load_zone_cell(ivec2 cell)
{
	return seafloor.cells[mirror_cell_index(cell.y, seafloor.rows) * seafloor.columns +
			      mirror_cell_index(cell.x, seafloor.columns)];
}

uint sample_zone_cell(vec2 point)
{
	return load_zone_cell(ivec2(floor(transform_to_zone_space(point))));
}

bvec2 get_cell_masks(uint cell)
{
	return notEqual(uvec2(RIPPLE_TYPES, seafloor.fractal_types) >> get_bottom_type(cell) & 1u, uvec2(0u));
}

struct BottomProperties {
	float strength; // square root of the spectral strength w2
	float flatness; // 0 for an exponent of 3.25, 1 for 3
	float albedo, grain;
	float fine_ripple_weight, coarse_ripple_weight; // blend weights of the two ripple types
};

// Spectra are those of the Jackson-model sediments in HydrOffice OpenBST: silt, medium sand, sandy gravel and cobble.
const BottomProperties BOTTOM_PROPERTIES[BOTTOM_COUNT] = BottomProperties[](
	BottomProperties(0.0040497, 0.0, 0.2, 0.05, 0.0, 0.0), BottomProperties(0.011857, 0.0, 0.44, 0.3, 0.0, 0.0),
	BottomProperties(0.013416, 1.0, 0.3, 0.7, 0.0, 0.0), BottomProperties(0.015811, 1.0, 0.19, 0.9, 0.0, 0.0),
	BottomProperties(0.011857, 0.0, 0.47, 0.22, 1.0, 0.0), BottomProperties(0.011857, 0.0, 0.42, 0.38, 0.0, 1.0));

// Accurate to 3e-4, and exactly 0 or 1 beyond 3.5 standard deviations.
float evaluate_normal_cdf(float deviations)
{
	float x = clamp(deviations, -3.5, 3.5);
	return saturate(0.5 + 0.50017 * tanh(0.79788 * x + 0.03568 * x * x * x));
}

// Gaussian-blurs all properties by feather_m. Cells are square in warped space, so the blur is exact there; the warp's
// local derivatives convert metres to cells.
BottomProperties sample_bottom_properties(vec2 point)
{
	vec2 coord = transform_to_zone_space(point);
	if (seafloor.feather_m == 0.0)
		return BOTTOM_PROPERTIES[get_bottom_type(load_zone_cell(ivec2(floor(coord))))];
	vec2 east = transform_to_zone_space(point + vec2(seafloor.feather_m, 0.0)) -
		    transform_to_zone_space(point - vec2(seafloor.feather_m, 0.0));
	vec2 south = transform_to_zone_space(point + vec2(0.0, seafloor.feather_m)) -
		     transform_to_zone_space(point - vec2(0.0, seafloor.feather_m));
	vec2 sigma = clamp(0.5 * sqrt(east * east + south * south), 1e-6, 1.5);
	ivec2 first = ivec2(floor(coord - 3.5 * sigma)), last = ivec2(floor(coord + 3.5 * sigma));

	BottomProperties sum = BottomProperties(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
	float north_cdf = 0.0;
	for (int row = first.y; row <= last.y; row++) {
		float south_cdf = row == last.y ? 1.0 : evaluate_normal_cdf((float(row + 1) - coord.y) / sigma.y),
		      west_cdf = 0.0;
		for (int column = first.x; column <= last.x; column++) {
			float east_cdf =
				column == last.x ? 1.0 : evaluate_normal_cdf((float(column + 1) - coord.x) / sigma.x);
			float w = (east_cdf - west_cdf) * (south_cdf - north_cdf);
			BottomProperties b = BOTTOM_PROPERTIES[get_bottom_type(load_zone_cell(ivec2(column, row)))];
			sum = BottomProperties(sum.strength + w * b.strength, sum.flatness + w * b.flatness,
					       sum.albedo + w * b.albedo, sum.grain + w * b.grain,
					       sum.fine_ripple_weight + w * b.fine_ripple_weight,
					       sum.coarse_ripple_weight + w * b.coarse_ripple_weight);
			west_cdf = east_cdf;
		}
		north_cdf = south_cdf;
	}
	return sum;
}
