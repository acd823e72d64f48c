// The light from under an event's whitewater and through the big wave's crest. On a shore, shade_sand adds it.
vec3 compute_event_subsurface_radiance(Surf surf, Surface surface, PrimaryHit hit)
{
	if (surf.foam + surf.roller + surf.translucency == 0.0)
		return vec3(0.0);
	vec3 direct_irradiance = compute_direct_irradiance(hit.point);
	return compute_bubble_radiance(surf, light.ambient + direct_irradiance * max(light.direction.y, 0.0)) +
	       0.6 * compute_crest_radiance(surf, hit.horizontal_direction,
					    dot(surface.slopes - surf.slope, hit.horizontal_direction),
					    direct_irradiance);
}
