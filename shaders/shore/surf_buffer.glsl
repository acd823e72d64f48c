// Interpolates the surf buffer at a pixel.
#include "surf_encoding.glsl"

layout(PASS_SET) uniform sampler2DArray surf_fields;
layout(PASS_SET, rg32f) uniform readonly image2D roller_coords;

// A pixel's position among four texels.
struct SurfCell {
	ivec2 corner;
	vec2 center_uv, fraction;
};

// In the order of textureGather's results.
vec4 compute_bilinear_weights(vec2 fraction)
{
	vec4 factors = vec4(fraction, 1.0 - fraction);
	return factors.zxxz * factors.yyww;
}

// At a silhouette, the fraction selects the one texel whose surface is nearest to the hit.
SurfCell find_surf_cell(PrimaryHit hit, ivec2 pixel)
{
	vec2 coord = vec2(pixel) * frame.surf_texels_per_pixel, corner = floor(coord);
	SurfCell cell = SurfCell(ivec2(corner), (corner + 1.0) * frame.surf_texel_uv, coord - corner);
	vec4 errors = textureGather(surf_fields, vec3(cell.center_uv, SURF_KEY_LAYER)) - compute_surface_key(hit);
	float interpolated_error = abs(dot(errors, compute_bilinear_weights(cell.fraction)));
	errors = abs(errors);
	vec2 row_errors = min(errors.xw, errors.yz);
	float min_error = min(row_errors.x, row_errors.y);
	if (interpolated_error > 2.0 * min_error + 0.02)
		cell.fraction =
			row_errors.x < row_errors.y ? vec2(errors.y < errors.x, 1.0) : vec2(errors.z < errors.w, 0.0);
	return cell;
}

// Coordinates jump where two rollers meet, so only the texels of the stronger one count.
vec2 interpolate_roller_coord(SurfCell cell, float footprint_m)
{
	vec4 weights = compute_bilinear_weights(cell.fraction) *
		       textureGather(surf_fields, vec3(cell.center_uv, SURF_ROLLER_LAYER));
	const ivec2 OFFSETS[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
	vec4 along_m, across_m;
	unrolled_for (int i = 0; i < 4; i++) {
		vec2 coord_m = imageLoad(roller_coords, min(cell.corner + OFFSETS[i], imageSize(roller_coords) - 1)).xy;
		along_m[i] = coord_m.x;
		across_m[i] = coord_m.y;
	}
	vec3 strongest = vec3(along_m.x, across_m.x, weights.x);
	unrolled_for (int i = 1; i < 4; i++)
		strongest = weights[i] > strongest.z ? vec3(along_m[i], across_m[i], weights[i]) : strongest;
	along_m -= strongest.x;
	across_m -= strongest.y;
	weights = compute_bilinear_weights(cell.fraction) * sign(weights) *
		  step(abs(along_m) + abs(across_m), vec4(1.0 + 4.0 * frame.surf_texel_px.x * footprint_m));
	return strongest.xy + vec2(dot(weights, along_m), dot(weights, across_m)) / (dot(weights, vec4(1.0)) + 1e-6);
}

Surf sample_hit_surf(PrimaryHit hit, ivec2 pixel)
{
	if (!HAS_SHORE)
		return add_events(get_open_sea_surf(), hit.point, hit.footprint);
	SurfCell cell = find_surf_cell(hit, pixel);
	vec2 uv = cell.center_uv + (cell.fraction - 0.5) * frame.surf_texel_uv;
	mat4 fields;
	unrolled_for (int layer = 0; layer < SURF_BUFFER_LAYERS; layer++)
		fields[layer] = textureLod(surf_fields, vec3(uv, layer), 0.0);
	Surf surf = decode_surf(fields);
	if (surf.roller > 0.0)
		surf.roller_coord.xy = interpolate_roller_coord(cell, hit.footprint.length_m);
	return add_events(surf, hit.point, hit.footprint);
}
