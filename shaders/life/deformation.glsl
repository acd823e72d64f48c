// Bends a plant's or an animal's vertices, by the parameters in its pose.
#include "uniforms.h"

// A wave travels down the body and grows towards the tail, and the body follows the path's curvature.
void bend_swimming_body(Pose pose, inout vec3 position, inout vec3 normal)
{
	const float WAVENUMBER = 5.6;
	float from_nose = 0.5 - position.z, angle_rad = pose.parameters[0].x - WAVENUMBER * from_nose;
	float amplitude = 0.5 * TAIL_AMPLITUDE_LENGTHS * (0.2 + from_nose * (1.6 * from_nose - 0.8));
	float curvature = pose.parameters[0].y;
	position.x += amplitude * sin(angle_rad) + 0.5 * curvature * square(position.z);
	normal.z -= normal.x * (amplitude * WAVENUMBER * cos(angle_rad) + curvature * position.z);
}

// A whale or a dolphin swims the same way in the vertical plane, and its flippers scull.
void bend_fluked_body(Pose pose, inout vec3 position, inout vec3 normal)
{
	position.y += 2.0 * square(max(abs(position.x) - 0.09, 0.0)) * step(0.0, position.z) *
		      sin(0.7 * sin(pose.parameters[0].x) + sign(position.x));
	position = position.yxz;
	normal = normal.yxz;
	bend_swimming_body(pose, position, normal);
	position = position.yxz;
	normal = normal.yxz;
}

// The span is from x = -0.5 to 0.5.
void bend_wings(Pose pose, inout vec3 position, inout vec3 normal)
{
	const float WRIST = 0.22;
	float span = abs(position.x), slope;
	if (pose.deformation == DEFORMATION_FLAP) {
		vec2 slopes = pose.parameters[0].xy, lengths = vec2(min(span, WRIST), max(span - WRIST, 0.0));
		vec2 runs = lengths * inversesqrt(1.0 + slopes * slopes);
		position.xy = vec2(sign(position.x) * (runs.x + runs.y), position.y + dot(runs, slopes));
		slope = span < WRIST ? slopes.x : slopes.y;
	} else {
		slope = 1.5 * span * sin(pose.parameters[0].x - 2.4 * span + 3.5 * position.z);
		position.xy =
			vec2(position.x * inversesqrt(1.0 + 0.25 * slope * slope), position.y + 0.45 * span * slope);
	}
	normal.x -= normal.y * slope * sign(position.x);
}

// `offset_m` is from the root, in world axes. `flexibility` is 1 at the tip of a blade.
vec3 sway_plant(Pose pose, vec3 offset_m, vec3 normal, float flexibility)
{
	vec2 top_m = pose.parameters[0].xy, middle_m = pose.parameters[0].zw;
	float inverse_height = pose.parameters[1].x, fraction = saturate(offset_m.y * inverse_height);
	float flutter_rad = pose.parameters[1].y - 3.5 * flexibility + dot(offset_m, vec3(2.3, 1.9, 3.1));
	offset_m += normal * pose.parameters[1].z * flexibility * sin(flutter_rad);
	// The parabola through the root, the middle and the top. The stem keeps about its length.
	offset_m.xz += fraction * (4.0 * middle_m - top_m + fraction * (2.0 * top_m - 4.0 * middle_m));
	offset_m.y *= 1.0 - 0.45 * fraction * dot(top_m, top_m) * square(inverse_height);
	// What would be above the surface floats under it, trailing forwards.
	float excess_m = pose.origin.y + offset_m.y - pose.parameters[1].w;
	excess_m = 0.5 * (excess_m + sqrt(square(excess_m) + min(0.02 * square(offset_m.y), 0.3)));
	return offset_m + excess_m * (normalize(pose.axes[2]) - vec3(0.0, 1.0, 0.0));
}
