// Interpolates the cloud keyframes and composites them over the clear sky.
#include "atmosphere.glsl"

#include "cloud_window.glsl"

layout(FRAME_SET(SKY_VIEW_LUT)) uniform sampler2D sky_view_lut;
layout(FRAME_SET(PREVIOUS_CLOUDS)) uniform sampler2D previous_clouds;
layout(FRAME_SET(NEXT_CLOUDS)) uniform sampler2D next_clouds;

vec4 sample_keyframe(sampler2D clouds, CloudKeyframe keyframe, vec2 coord, mat2 jacobian, bool is_sky)
{
	if (!is_sky && keyframe.window.min_altitude == 0.0)
		return vec4(0.0, 0.0, 0.0, 1.0);
	return textureLod(clouds, get_cloud_uv(keyframe, coord - keyframe.displacement * jacobian), 0.0);
}

// Each keyframe is reprojected by its wind displacement, so clouds move smoothly. Alpha is the transmittance. With
// `is_sky`, the radiance includes the clear sky behind the clouds. Otherwise `direction` may be below the horizon.
vec4 sample_clouds(vec3 direction, CloudInterpolation interpolation, bool is_sky)
{
	float horizontal_length = sqrt(dot(direction.xz, direction.xz) + 1e-4);
	float inverse_sum = 1.0 / (abs(direction.y) + horizontal_length);
	vec2 coord = vec2(compute_bearing_turns(direction.xz), direction.y * inverse_sum);
	mat2 jacobian = mat2(vec2(-direction.z, direction.x) *
				     (abs(direction.y) / (TAU * horizontal_length * horizontal_length)),
			     direction.xz * (-coord.y * abs(coord.y) / horizontal_length));
	vec4 cloud = mix(sample_keyframe(previous_clouds, interpolation.previous, coord, jacobian, is_sky),
			 sample_keyframe(next_clouds, interpolation.next, coord, jacobian, is_sky),
			 interpolation.next_weight);
	return vec4((cloud.rgb + (is_sky ? cloud.a : 0.0)) *
			    textureLod(sky_view_lut, vec2(coord.x, sqrt(abs(coord.y))), 0.0).rgb,
		    cloud.a);
}

vec4 sample_sky_with_clouds(vec3 direction, CloudInterpolation interpolation)
{
	return sample_clouds(vec3(direction.x, max(direction.y, 0.0), direction.z), interpolation, true);
}
