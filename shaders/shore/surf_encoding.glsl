// The layers of the surf buffer. The roller's coordinates need more precision, and have an image of their own.

// Two hits with similar keys are on one surface.
float compute_surface_key(PrimaryHit hit)
{
	return log2(hit.distance_m) + (is_mesh_material(hit.material) ? 18.0 : -6.0);
}

// Each column is a layer. Gathers read the first channel of these two.
const int SURF_KEY_LAYER = 0, SURF_ROLLER_LAYER = 1;

mat4 encode_surf(Surf surf, float key)
{
	return mat4(key, surf.light_visibility, surf.headland_slope, surf.film, surf.roller, surf.foam,
		    surf.translucency, surf.wetness, surf.slope, surf.thickness_m, surf.sediment, surf.open_sea_gains,
		    dot(surf.flow_m, shore.coast.seaward), surf.sand_depth_m);
}

// Leaves out the point, the horizontal displacement and the roller's coordinates.
Surf decode_surf(mat4 fields)
{
	Surf surf = get_open_sea_surf();
	surf.light_visibility = fields[0].y;
	surf.headland_slope = fields[0].z;
	surf.film = fields[0].w;
	surf.roller = fields[1].x;
	surf.foam = fields[1].y;
	surf.translucency = fields[1].z;
	surf.wetness = fields[1].w;
	surf.slope = fields[2].xy;
	surf.thickness_m = fields[2].z;
	surf.sediment = fields[2].w;
	surf.open_sea_gains = fields[3].xy;
	surf.flow_m = fields[3].z * shore.coast.seaward;
	surf.sand_depth_m = fields[3].w;
	surf.displacement.y = surf.thickness_m - surf.sand_depth_m;
	return surf;
}
