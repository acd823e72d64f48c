#version 460
#extension GL_GOOGLE_include_directive : require

// Blends a billboard's displayed colour into the billboard layer: sRGB, multiplied by alpha after the encoding.
#include "meshes/fragment_lighting.glsl"

#include "lighting.glsl"

layout(constant_id = 0) const int VARIANT = PATH_DIRECT;
const bool IS_LIT = (VARIANT & BILLBOARD_IS_LIT) != 0;
layout(PASS_SET) uniform sampler2D gbuffer_depth;
layout(PASS_SET) uniform sampler2D particles;
layout(location = 5) in vec3 haze_color;
layout(location = 6) in vec3 air_transmittance;
layout(location = 7) in vec3 spray_color;
layout(location = 8) in vec4 occlusion_coord;
layout(location = 0) out vec4 layer;

// The fraction of the pixel in which the G-buffer has nothing nearer than `depth`. The offset blends four texels even
// where the two resolutions are equal.
float compute_visible_fraction(vec2 uv, float depth)
{
	vec2 texel = uv * vec2(frame.width, frame.height) - 0.1;
	vec4 is_visible =
		step(textureGather(gbuffer_depth, (floor(texel) + 1.0) * derived.inverse_resolution), vec4(depth));
	vec2 rows = mix(is_visible.wx, is_visible.zy, fract(texel.x));
	return mix(rows.x, rows.y, fract(texel.y));
}

// The particles' mean depth decides whether they are in front.
float sample_nearer_optical_depth(vec2 uv, float depth)
{
	if (push.has_particles == 0u)
		return 0.0;
	vec2 sums = textureLod(particles, uv, 0.0).xy;
	return sums.x * saturate(0.5 + 4.0 * (sums.y / max(sums.x, 1e-4) - depth) * frame.mesh.depth_octaves);
}

vec3 shade_underwater(vec3 encoded, vec3 ray, float distance_m, float optical_depth)
{
	// A glowing one keeps its colours up close, so the white balance is left out of its radiance.
	vec3 radiance = compute_billboard_radiance(encoded, ray, true) /
			mix(derived.underwater_white_balance, vec3(1.0), push.painted_weight);
	return convert_to_display(apply_underwater_camera(
		apply_water_scattering(radiance, ray, derived.downwelling_transmittance, distance_m, 1.0),
		optical_depth));
}

bool is_fragment_underwater(bool is_eye_underwater)
{
	float height_m = frame.camera.position.y;
	if (height_m >= WATERLINE_HEIGHT_M || push.is_floating != 0u)
		return height_m < WATERLINE_HEIGHT_M && is_eye_underwater;
	return height_m < -WATERLINE_HEIGHT_M || path.y < min(derived.eye_height_m, 0.0);
}

void main()
{
	vec2 uv = 0.5 + 0.5 * occlusion_coord.xy / occlusion_coord.z;
	float visible_fraction = compute_visible_fraction(uv, occlusion_coord.w);
	vec4 content = sample_content(8);
	bool is_eye_underwater = IS_LIT && derived.eye_height_m < derived.water_height_m;
	// A floating one's back faces are on the far side of a crest.
	if (content.a == 0.0 || (push.is_floating != 0u && gl_FrontFacing == is_eye_underwater))
		discard;
	float optical_depth = sample_nearer_optical_depth(uv, occlusion_coord.w);
	vec3 view_offset_m = path.xyz - get_eye_position(), encoded = content.rgb;
	if (IS_LIT && is_fragment_underwater(is_eye_underwater)) {
		encoded = shade_underwater(encoded, normalize(view_offset_m), length(view_offset_m), optical_depth);
	} else {
		if (IS_LIT && push.painted_weight > 0.0)
			encoded = mix(
				encoded,
				convert_to_display(compute_painted_radiance(encoded, normalize(view_offset_m), false)),
				push.painted_weight);
		// These are mixed after the encoding. In linear light, even clear air would lift a glowing black.
		encoded = mix(spray_color, mix(haze_color, encoded, air_transmittance), exp(-optical_depth));
	}
	layer = vec4(encoded, 1.0) * content.a * visible_fraction;
}
