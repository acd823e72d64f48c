// The shore's layers of the material textures.

// Rock that has split along its joints into tilted blocks of several sizes. Returns (height, tone), each with a mean
// near 0 and a deviation near 1.
vec2 evaluate_joints(vec2 uv)
{
	vec2 warp = vec2(evaluate_fractal_noise(uv, 9, 3, 0.5, 130u), evaluate_fractal_noise(uv, 9, 3, 0.5, 131u));
	vec2 sum = vec2(0.35, 0.6) * warp;
	float amplitude = 1.0;
	rolled_for (int cell_count = 5; cell_count < 70; cell_count = 7 * cell_count / 3, amplitude *= 0.55) {
		vec2 position = fract(uv + 0.003 * warp) * float(cell_count), distances = vec2(8.0), block = vec2(0.0);
		rolled_for (int i = 0; i < 9; i++) {
			ivec2 cell = ivec2(position) + ivec2(i % 3, i / 3) - 1;
			ivec3 key = ivec3((cell + cell_count) % cell_count, cell_count);
			vec2 offset = position - vec2(cell) - hash_to_vec3(key, 132u).xy;
			vec3 random = hash_to_vec3(key, 133u) - 0.5;
			float separation = mix(length(offset), max(abs(offset.x), abs(offset.y)), 0.6);
			if (separation < distances.x)
				block = vec2(3.4 * dot(offset, random.xy) + 1.2 * random.z,
					     2.4 * fract(31.0 * random.z) - 1.2);
			distances = vec2(min(distances.x, separation), clamp(separation, distances.x, distances.y));
		}
		float interior = smoothstep(0.0, 0.1, distances.y - distances.x);
		sum += amplitude * vec2(mix(-0.35, block.x + 0.06, interior), block.y);
	}
	return sum;
}

// 0 at the centre of a hole, about 1 on the thread between two, and more where three meet. Holes differ in size.
float evaluate_holes(vec2 uv, int cell_count)
{
	vec2 position = fract(uv) * float(cell_count);
	float sum = 0.0, nearest = 0.0;
	rolled_for (int i = 0; i < 25; i++) {
		ivec2 cell = ivec2(position) + ivec2(i % 5, i / 5) - 2;
		vec3 random = hash_to_vec3(ivec3((cell + cell_count) % cell_count, cell_count), 143u);
		float separation = distance(position, vec2(cell) + random.xy);
		float influence =
			saturate(2.0 - separation) / (square(square(separation * (0.65 + 0.7 * random.z))) + 1e-6);
		sum += influence;
		nearest = max(nearest, influence);
	}
	return sqrt(max(sum / nearest - 1.0, 0.0));
}

// A sheet of foam with round holes of many sizes. The field has a mean of 0 and a deviation of 1.
vec4 evaluate_lace(vec2 uv)
{
	vec2 warp = vec2(evaluate_fractal_noise(uv, 4, 5, 0.45, 140u), evaluate_fractal_noise(uv, 4, 5, 0.45, 141u));
	vec3 holes = vec3(evaluate_holes(uv + 0.022 * warp, 8), evaluate_holes(uv + 0.016 * warp, 21),
			  evaluate_holes(uv + 0.012 * warp, 53));
	float field = (min(holes.x, min(0.2 + 1.25 * holes.y, 0.4 + 1.4 * holes.z)) + 0.08 * holes.y - 0.53) / 0.317;
	return vec4(field, field * field, evaluate_fractal_noise(uv, 3, 4, 0.45, 145u),
		    evaluate_fractal_noise(uv, 3, 4, 0.45, 146u));
}
