// Light in the surf zone: the sand and the shallow water over it, and the whitewater.

// From the bubbles under the whitewater.
vec3 compute_bubble_radiance(Surf surf, vec3 irradiance)
{
	return 1.3 * derived.bubble_scattering_per_sr * irradiance * saturate(2.2 * surf.foam + surf.roller);
}

// A steep crest is lit from behind. `heading` is that of the view ray.
vec3 compute_crest_radiance(Surf surf, vec2 heading, float ripple, vec3 direct_irradiance)
{
	float backlight = square(square(0.5 + 0.5 * dot(heading, light.direction.xz)));
	vec3 through_crest =
		exp(-(4.5 - 3.0 * surf.translucency) * (frame.water.absorption_per_m + vec3(0.0, 0.02, 0.11)));
	return square(surf.translucency) * through_crest * max(1.0 + 3.0 * ripple, 0.3) *
	       (0.05 * light.ambient + (0.012 + 0.11 * backlight) * direct_irradiance);
}

// Adds what the water shows from below its surface to `secondary`, and returns the sand's radiance in air.
// `refracted` is the view ray in the water, and `blur_m` its width at the bed. `ripple` is the small waves' slope
// towards the eye.
vec3 shade_sand(inout SecondaryRadiance secondary, Surf surf, vec3 position, vec3 normal, vec3 refracted, float blur_m,
		float ambient_visibility, float ripple)
{
	float depth_m = max(surf.thickness_m, 0.0), distance_m = depth_m / -refracted.y;
	vec2 point = position.xz - surf.flow_m;
	float cloudiness = exp(0.5 * sample_roughness_noise(point, Footprint(vec2(0.0), blur_m, blur_m), 260.0, 0.0).x);
	float sediment_per_m = surf.sediment * cloudiness *
			       (14.0 * square(frame.water.scatter_per_m) + 3.0 * frame.water.scatter_per_m);
	vec3 clear_transmittance =
		exp(-distance_m * frame.water.extinction_per_m - depth_m * frame.water.diffuse_attenuation_per_m);
	float sediment_transmittance = exp(-sediment_per_m * (distance_m + 0.4 * depth_m));
	vec3 bed = position + refracted * distance_m, sand = vec3(0.0), radiance = vec3(0.0);
	if (max(clear_transmittance.g, clear_transmittance.b) * sediment_transmittance > 0.003) {
		float recipe_weight = HAS_SEAFLOOR ? get_recipe_weight(surf.sand_depth_m) : 0.0;
		MeshSample grains = sample_sand(bed, normal, blur_m, surf.wetness);
		grains.ambient_visibility *= ambient_visibility;
		vec3 caustics = depth_m > 0.0 ? sample_caustics(compute_light_entry_point(bed),
								2.0 * min(depth_m, 0.3) + depth_m, blur_m)
					      : vec3(1.0);
		sand = compute_radiance_in_air(grains, bed, refracted,
					       secondary.direct_visibility *
						       mix(1.0, caustics.g,
							   sediment_transmittance * (1.0 - 0.6 * surf.sediment) *
								   saturate(1.3 - 5.0 * blur_m)));
		// Water in the pores traps light by total reflection, just as water above the sand does.
		sand *= mix(vec3(1.0), (0.33 + 0.32 * grains.albedo), surf.wetness);
		// Each ripple focuses light on the sand just below it, at scales that the caustics do not resolve.
		radiance = square(WATER_IOR) * sand * clear_transmittance *
			   (1.0 - clamp(ripple * 0.5 / (depth_m + 0.16), -0.3, 0.3) * saturate(60.0 * depth_m));
		if (recipe_weight > 0.0)
			radiance = mix(radiance,
				       compute_transmittance(frame.water.extinction_per_m, distance_m) *
					       compute_seafloor_radiance(bed, blur_m,
									 vec2(secondary.direct_visibility, 1.0), false),
				       recipe_weight);
	}
	vec3 direct_irradiance = secondary.direct_visibility * compute_direct_irradiance(position.xz);
	vec3 irradiance = light.ambient + direct_irradiance * max(light.direction.y, 0.0);
	// Suspended sand and bubbles scatter the light from within their mean free path.
	float path_m = min(1.5 / (sediment_per_m + 0.1), 1.3 * depth_m);
	vec3 cloud = irradiance * (0.07 * shore.sand_albedo + 0.025) *
		     compute_transmittance(frame.water.extinction_per_m, path_m);
	radiance = mix(cloud, radiance, sediment_transmittance);
	radiance += compute_bubble_radiance(surf, irradiance) * saturate(2.0 * depth_m);
	radiance = radiance * (1.0 - 0.6 * saturate(2.0 * surf.translucency) * saturate(3.0 * (1.0 + refracted.y))) +
		   compute_crest_radiance(surf, normalize(refracted.xz + 1e-6), ripple, direct_irradiance);
	secondary.refracted.rgb += (1.0 - secondary.refracted.a) * radiance;
	secondary.deep_color_weight = (1.0 - clear_transmittance) * sediment_transmittance;
	return sand;
}

// The cliffs' reflection, behind any mesh.
void add_headland_reflection(inout SecondaryRadiance secondary, Surf surf, Microfacets microfacets)
{
	vec3 reflected = reflect(-microfacets.to_eye,
				 convert_slope_to_normal(microfacets.slope + microfacets.horizontal_direction *
										     microfacets.slope_deviation));

	float coverage = saturate((surf.headland_slope - abs(reflected.y)) / (0.04 + microfacets.slope_deviation));
	vec3 irradiance = 0.5 * light.ambient + light.direct_irradiance * derived.cloud_transmittance *
							saturate(0.3 - 0.4 * dot(reflected.xz, light.direction.xz));
	secondary.reflected +=
		(1.0 - secondary.reflected.a) * coverage * vec4(0.7 * vec3(CLIFF_ALBEDO) / PI * irradiance, 1.0);
}

vec4 sample_lace_texture(vec2 position, float tile_m, float width_m, vec2 drift)
{
	vec4 texel = sample_material_texture(TEXTURE_LACE, position / tile_m + drift * shore.drift_phase,
					     width_m / tile_m, vec4(0.0, 1.0, 0.0, 0.0));
	return vec4(texel.x, max(texel.y - square(texel.x), 0.0), texel.zw);
}

// Returns the opacity and the relief of the foam that lies on the water. Holes widen until only threads remain.
vec2 evaluate_surf_lace(Surf surf, vec2 point, float width_m)
{
	vec2 position = rotate_to_heading(point - surf.flow_m, shore.coast.seaward);
	// Eddies concentrate and distort the foam. The scales drift apart, so that no pattern returns.
	vec4 eddies = sample_lace_texture(position * vec2(0.7, 1.0), 61.0, width_m, vec2(0.0, -1.0));
	position = position * vec2(0.75, 1.0) + 1.1 * eddies.zw;
	vec4 coarse = sample_lace_texture(position, 17.1, width_m, vec2(0.0, 2.0)),
	     fine = sample_lace_texture(position.yx, 3.7, width_m, vec2(9.0, 0.0)),
	     bubbles = HAS_FINE_DETAIL ? sample_lace_texture(position, 0.71, width_m, vec2(0.0))
				       : vec4(0.0, 1.0, 0.0, 0.0);
	// Each scale cuts its holes into what the larger one leaves. In the swash, the small ones do more.
	float foam =
		surf.foam * exp(square(1.0 - surf.foam) * (0.85 * eddies.z + 0.7 * eddies.x + 0.4 * coarse.w - 0.5));
	foam = min(1.06 * foam * foam / (foam + 0.06), 0.995);
	vec3 fractions =
		pow(vec3(foam + 1e-6),
		    mix(vec3(0.33, 0.5, 0.17),
			vec3(0.56 + 0.1 * clamp(eddies.w, -2.0, 2.0), 0.35 - 0.1 * clamp(eddies.w, -2.0, 2.0), 0.09),
			smoothstep(0.05, 0.6, surf.thickness_m)));
	vec3 excess = log(fractions / (1.0 - fractions)) + 1.7 * vec3(coarse.x, fine.x, bubbles.x);
	vec3 variances = vec3(coarse.y, fine.y, bubbles.y);
	vec3 coverages =
		1.0 / (1.0 + exp(clamp(-excess * inversesqrt(variances + vec3(0.006, 0.015, 0.05)), -30.0, 30.0)));
	float thickness = saturate(0.36 + 0.1 * max(min(excess.x, excess.y), 0.0) + 0.3 * variances.y + 0.35 * foam +
				   0.07 * (fine.z + coarse.z) + 0.06 * bubbles.x);
	// Scattered bubbles lighten the water near the threads.
	float bubble_opacity = 0.13 * saturate(1.0 + 0.3 * (excess.x + min(excess.y, 0.0)));
	return vec2(mix(bubble_opacity, thickness, coverages.x * coverages.y * coverages.z) *
			    saturate(40.0 * surf.foam),
		    0.5 * fine.x + 0.5 * bubbles.x + 0.5 * fine.w);
}

vec3 composite_whitewater(vec3 background, Surf surf, PrimaryHit hit, vec2 slope, float direct_visibility)
{
	if (surf.foam + surf.roller < 2e-3)
		return background;
	float width_m = max(0.8 * hit.footprint.width_m, 0.14 * hit.footprint.length_m);
	vec2 lace = evaluate_surf_lace(surf, hit.point, width_m);
	vec3 lumps = vec3(0.0);
	float shadow = 0.0;
	// Bubbles pile up in clusters, even on flat foam.
	vec3 clusters = sample_roller_lumps(4.3 * (hit.point - surf.flow_m).yx, 4.3 * width_m);
	lace = vec2(saturate(lace.x * (1.0 + 0.17 * clusters.x)), 0.6 * lace.y + clusters.x);
	if (HAS_FINE_DETAIL)
		slope += 0.7 * lace.x * clusters.yz;
	if (surf.roller > 0.0) {
		lumps = sample_roller_lumps(surf.roller_coord.xy, width_m);
		// A lump that stands towards the light shades this one.
		vec2 to_light = rotate_to_heading(light.direction.xz, shore.coast.seaward).yx;
		shadow = saturate(
			0.8 * (sample_roller_lumps(surf.roller_coord.xy + 0.35 * to_light, width_m).x - lumps.x) + 0.4 -
			light.direction.y);
		// The finer scales follow the lumps' height, so that their steep sides do not stretch them.
		vec2 coord_m = surf.roller_coord.xy + vec2(0.0, hit.height_m - surf.displacement.y);
		lumps = 0.55 * sample_roller_lumps(vec2(0.37, 0.23) * coord_m, 0.37 * width_m) + 0.55 * lumps +
			0.5 * sample_roller_lumps(3.3 * coord_m, 3.3 * width_m);
		if (HAS_FINE_DETAIL)
			lumps += 0.55 * sample_roller_lumps(11.0 * coord_m, 11.0 * width_m);
	}
	float roller = smoothstep(-0.2, 0.25, 1.6 * surf.roller - 0.72 + 0.36 * lumps.x + 0.1 * lace.y) *
		       saturate(8.0 * surf.roller);
	// Light diffuses through whitewater, so its lumps shade one another softly.
	slope = 0.8 * slope + 1.15 * roller * rotate_from_heading(lumps.yz, shore.coast.seaward);
	float occlusion = mix(clamp(0.92 + 0.07 * lace.y, 0.5, 1.1),
			      clamp(0.47 + 0.26 * surf.roller + 0.25 * lumps.x, 0.16, 1.2), roller);
	float cosine = dot(convert_slope_to_normal(slope), light.direction);
	float diffuse_weight = 0.25 * (0.3 + roller) * square(square(max(dot(hit.ray, light.direction), 0.0))) +
			       mix(0.06 + 0.8 * max(cosine, 0.0),
				   0.1 + 0.33 * square(0.5 + 0.5 * cosine) + 0.45 * max(cosine, 0.0), roller) *
				       (1.0 - 0.65 * shadow * roller);
	vec3 radiance = 0.72 / PI *
			(light.ambient * sqrt(occlusion) +
			 direct_visibility * compute_direct_irradiance(hit.point) * diffuse_weight * occlusion);
	// What passes deep into the creases takes the water's colour.
	radiance *= exp(-0.5 * max(1.0 - occlusion, 0.0) * frame.water.absorption_per_m);
	// The whitewater shades the water at its foot.
	return mix(background * (1.0 - 0.45 * saturate(3.0 * surf.roller) *
					       saturate(4.0 * dot(surf.slope, shore.coast.seaward))),
		   radiance, max(lace.x, roller));
}
