// The shadow map's coordinates. They are warped, so that texels are small near its centre and it has no edge.

const float SHADOW_RANGE_M = 64.0; // of heights

// Returns clip coordinates. The depth rises with the height.
vec3 project_to_shadow_map(vec3 position)
{
	ShadowProjection shadow = derived.shadow;
	vec2 offset_m =
		position.xz - position.y * (position.y < 0.0 ? shadow.water_slope : shadow.air_slope) - shadow.center;
	return vec3(offset_m / (abs(offset_m) + shadow.warp_m),
		    clamp((position.y - shadow.top_m) / SHADOW_RANGE_M + 1.0, 1e-3, 0.9999));
}
