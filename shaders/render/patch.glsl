// One mesh patch. Vertices are fixed in world space, so camera motion does not resample the surface.
#include "frame.glsl"

BUFFER(scalar, readonly, Patch[], patches);

float compute_camera_distance_m(Mesh mesh, vec2 point)
{
	return length(vec3(point - frame.camera.position.xz, mesh.lod_height_m));
}

// Odd vertices morph onto even ones before the next coarser patch begins. Later results depend only on the returned
// point, so shared edges match exactly. `width_m` is the filter width that the local cell size supports.
vec2 compute_patch_vertex(Mesh mesh, out float distance_m, out float width_m)
{
	Patch tile = patches[gl_InstanceIndex];
	ivec2 cell = ivec2(gl_VertexIndex % (PATCH_CELLS + 1), gl_VertexIndex / (PATCH_CELLS + 1));
	float cell_range_m = mesh.lod_range * float(PATCH_CELLS);
	float morph_weight = saturate(
		compute_lod_distance_m(mesh, compute_camera_distance_m(mesh, tile.corner + vec2(cell) * tile.cell_m)) /
			(cell_range_m * tile.cell_m) * 2.5 -
		3.9);
	vec2 point = tile.corner + (vec2(cell) - vec2(cell & 1) * morph_weight) * tile.cell_m;
	distance_m = compute_camera_distance_m(mesh, point);
	width_m = 0.8 * compute_lod_distance_m(mesh, distance_m) / cell_range_m;
	return point;
}
