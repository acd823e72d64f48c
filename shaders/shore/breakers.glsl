// A wave that steepens, breaks and runs on as a bore.

// A wave's cross-section around its crest.
struct WaveShape {
	float height_m, wavelength_m;
	vec2 sharpness; // of the front and the back; 1 is a sinusoid
	float lean_m;   // of the crest over its base
	vec2 lip_m;     // the throw and the fall of the lip's tip
};

// Returns the (shoreward, upward) displacement at `behind_m` from the crest. The pulse is a Poisson kernel: its mean is
// 1 / (1 + sharpness), and its faces are concave.
vec2 evaluate_wave_shape(WaveShape shape, float behind_m)
{
	float sine_squared = square(sin(PI * behind_m / shape.wavelength_m));
	float pulse =
		(1.0 - sine_squared) /
		(1.0 - sine_squared + square(behind_m > 0.0 ? shape.sharpness.y : shape.sharpness.x) * sine_squared);
	float from_tip = behind_m / (shape.height_m + 1e-3);
	float lip = from_tip > 0.0 ? square(saturate(1.0 - 0.55 * from_tip)) : saturate(1.0 + 1.7 * from_tip);
	// The underside falls further than the top at the same throw, so the two do not cross.
	float fall = lip * (from_tip > 0.0 ? lip : mix(0.55, 1.0, lip * lip));
	return vec2(shape.lean_m * pulse * pulse + shape.lip_m.x * lip, shape.height_m * pulse - shape.lip_m.y * fall);
}

// An `age` is the time since breaking began, in units of the lip's fall. A bore is lower than the wave that made it.
float compute_bore_height_ratio(float age)
{
	return mix(1.0, 0.62, smoothstep(0.5, 3.5, age));
}

// A bore stops breaking where the water deepens behind the bar, and a surging wave hardly breaks.
float compute_dissipation(WaveTrain train, SurfNode node, float mean_depth_m, float age)
{
	float shoaling =
		smoothstep(0.8, 0.97, node.max_height_m / (train.breaker_index * max(mean_depth_m, 0.0) + 1e-4));
	return mix(1.0, shoaling, smoothstep(3.0, 6.0, age)) * (1.0 - 0.7 * smoothstep(1.8, 3.0, train.iribarren));
}

// Returns the height above the mean level.
float add_wave(inout Surf surf, int train_index, SurfNode node, CrestPair pair, vec2 relative_heights,
	       float mean_depth_m, float width_m, float weight)
{
	WaveTrain train = shore.trains[train_index];
	bool is_behind = pair.cycle < 0.5;
	int crest_index = is_behind ? pair.indices.x : pair.indices.y;
	float relative_height = mix(relative_heights.x, relative_heights.y, smoothstep(0.3, 0.7, pair.cycle));
	float wavelength_m = 1.0 / node.cycles_per_m, behind = pair.cycle - float(!is_behind);
	BreakPoint point = sample_break_point(train_index, relative_height);
	// The time from the breaking until the crest passes here, and until now, in units of the lip's fall.
	float plunge_s = compute_plunge_duration_s(point.height_m);
	float local_age = (point.phase - node.phase) * train.period_s / plunge_s;
	float age = local_age + behind * pair.interval * train.period_s / plunge_s;
	// A lip falls in sections, and a bore advances in lobes that merge and split.
	float crest_phase = node.phase - behind * pair.interval, window = 1.0 - 4.0 * behind * behind;
	uint seed = train.seed + 8u * uint(crest_index) + 6u;
	vec2 lobes = window * vec2(evaluate_plane_noise(surf.point.along_m / (0.33 * train.crest_length_m),
							1.7 * crest_phase, seed),
				   evaluate_plane_noise(surf.point.along_m / (0.08 * train.crest_length_m),
							5.0 * crest_phase, seed + 1u) *
					   saturate(2.0 - 2.0 * width_m));
	age += 0.22 * lobes.x + 0.2 * lobes.y;
	float behind_m = behind * wavelength_m +
			 smoothstep(0.5, 4.0, local_age) * min(0.05 * wavelength_m, 1.3) * (lobes.x + 0.3 * lobes.y);

	float free_height_m = relative_height * train.height_m * node.gain;
	float saturation = min(free_height_m / (node.max_height_m + 1e-4), 1.0);
	float height_m = min(free_height_m, node.max_height_m) * compute_bore_height_ratio(local_age) *
			 (1.0 + mix(0.3, 1.3, smoothstep(0.0, 2.0, local_age)) * dot(lobes, vec2(-0.25, 0.16)));
	float dissipation = compute_dissipation(train, node, mean_depth_m, local_age);
	float plunging = compute_plunging_weight(train.iribarren);
	vec2 half_widths_m = max(height_m * vec2(mix(1.5, 0.8, plunging) * mix(2.2, 1.0, dissipation),
						 mix(3.6, 7.0, smoothstep(0.0, 4.0, local_age))),
				 max(width_m, 0.05));
	vec2 sharpness = mix(vec2(1.0), max(wavelength_m / (PI * half_widths_m), 1.0),
			     square(saturation) * vec2(square(saturation), saturation));
	float lip_age = clamp(age, 0.0, 1.0),
	      lip_weight = plunging * (1.0 - smoothstep(1.0, 1.9, age)) * saturate(1.5 - width_m / (height_m + 1e-3));
	height_m *= weight * saturate(2.0 - 6.0 * width_m / wavelength_m);
	WaveShape shape =
		WaveShape(height_m, wavelength_m, sharpness, 0.75 * height_m * lip_weight * smoothstep(-1.6, 0.2, age),
			  height_m * lip_weight * lip_age * vec2(1.15, 0.85 * lip_age));

	// The difference spans a texel of the surf buffer, where a small lip would otherwise alias to a row of dots.
	float step_m = 0.02 * height_m + 0.01 + min(10.0 * width_m, 0.25);
	vec2 offset_m = evaluate_wave_shape(shape, behind_m),
	     tangent = evaluate_wave_shape(shape, behind_m + step_m) - offset_m;
	vec2 seaward = normalize(
		rotate_from_heading(vec2(node.cycles_per_m, -train.alongshore_cycles_per_m), shore.coast.seaward));
	surf.displacement.xz -= shore.coast.seaward * offset_m.x;
	surf.slope += seaward * tangent.y / max(step_m - tangent.x, 0.25 * abs(tangent.y) + 1e-4);
	float crest = offset_m.y / (height_m + 1e-4), size = height_m / (height_m + 0.12);
	surf.translucency += size * saturation * height_m / (height_m + 0.5) * smoothstep(0.1, 0.9, crest) *
			     (1.0 - smoothstep(0.0, 1.0, behind_m / (height_m + 1e-3))) *
			     (1.0 - 0.7 * smoothstep(1.0, 2.5, age));

	// Whitewater starts at the crest, and spreads down the face.
	// A bore carries its whitewater into the swash, although it loses its height.
	float foam_height_m = max(height_m, 0.25 * weight * point.height_m * smoothstep(1.0, 3.0, local_age) *
						    saturate(0.3 + 10.0 * mean_depth_m));
	float spread = smoothstep(-0.35, 1.8, age), blur_m = 0.5 * width_m + 0.02;
	float toe_m = height_m * mix(0.1, 2.6, spread * spread) * mix(0.3, 1.0, dissipation),
	      tail_m = foam_height_m * mix(0.25, 3.4 - 2.4 * lobes.x - lobes.y, spread * spread);
	float roller = smoothstep(-1.5 * toe_m - blur_m, -0.5 * toe_m + blur_m, behind_m) *
		       (1.0 - smoothstep(0.0, 1.5 * tail_m + blur_m, behind_m)) * weight * smoothstep(-0.5, 0.35, age) *
		       dissipation * smoothstep(0.0, 0.3, foam_height_m * (1.0 - 0.6 * lobes.x) + 0.04) *
		       saturate(30.0 * height_m) * min(0.92 - 0.3 * lobes.x * spread, 1.0) *
		       saturate(5.0 - 10.0 * abs(behind));
	if (roller > surf.roller) {
		float burst = 1.0 + 1.2 * plunging * exp(-square(clamp(0.9 * (age - 2.0), -4.0, 4.0)));
		surf.roller = roller;
		surf.roller_coord = vec3(surf.point.along_m + 7.7 * float(crest_index % 64),
					 behind_m + sign(behind_m) * (height_m - offset_m.y) - offset_m.x -
						 1.3 * train.period_s * crest_phase,
					 height_m * burst * smoothstep(0.2, 1.6, age));
	}

	// It leaves patches of foam, which stretch across the shore and thin into lace.
	float passed_age =
		(sample_break_point(train_index, relative_heights.x).phase - node.phase) * train.period_s / plunge_s;
	if (passed_age > -1.0) {
		seed = train.seed + 8u * uint(pair.indices.x) + 7u;
		float patches = evaluate_plane_noise(surf.point.along_m / 11.0, surf.point.offshore_m / 15.0, seed) +
				0.8 * evaluate_plane_noise(surf.point.along_m / 3.1 + 0.07 * surf.point.offshore_m,
							   surf.point.offshore_m / 11.0, seed + 1u);
		float elapsed_s = pair.cycle * pair.interval * train.period_s / (0.2 + sqrt(node.max_height_m)) *
				  exp(-0.9 * patches);
		float deposit = weight * square(train.breaker_index / BREAKER_INDEX) *
				smoothstep(0.0, 1.3, passed_age + 0.5 * patches) * mix(0.15, 1.0, dissipation) *
				square(node.max_height_m / (node.max_height_m + 0.03));
		surf.foam = max(surf.foam, deposit * smoothstep(0.0, 0.05 * exp(-patches), pair.cycle) *
						   (1.0 - square(square(pair.cycle))) *
						   (0.55 * exp(-elapsed_s / 1.4) + 0.42 * exp(-elapsed_s / 3.2)));
	}
	return offset_m.y - 0.5 * height_m * (1.0 / (1.0 + sharpness.x) + 1.0 / (1.0 + sharpness.y));
}
