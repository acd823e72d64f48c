#version 460
#extension GL_GOOGLE_include_directive : require

// Poses and deforms each vertex of a mesh.
#include "render/frame.glsl"
#include "shore/sea.glsl"

#include "life/deformation.glsl"
#include "light_paths.glsl"

BUFFER(scalar, readonly, Vertex[], vertices);
BUFFER(scalar, readonly, Pose[], poses);
// Writes the outputs that every path has, and returns the position.
vec3 transform_vertex(Vertex vertex, Pose pose)
{
	vec3 position = vertex.position;
	normal = unpackSnorm4x8(vertex.normal).xyz;
	color = unpackUnorm4x8(vertex.color);
	color.rgb *= 2.0 * unpackUnorm4x8(pose.tint).rgb;
	color.rgb *= color.rgb;
	surface = vec3(vec2(uvec2(vertex.surface, vertex.surface >> 12u) & 4095u) / 4095.0, pose.opacity);
	material = vertex.surface >> 24u;
	if (pose.deformation == DEFORMATION_SWIM)
		bend_swimming_body(pose, position, normal);
	else if (HAS_EVENTS && pose.deformation == DEFORMATION_FLUKE)
		bend_fluked_body(pose, position, normal);
	else if (pose.deformation > DEFORMATION_SWIM)
		bend_wings(pose, position, normal);
	mat3 axes = mat3(pose.axes[0], pose.axes[1], pose.axes[2]);
	vec3 squared_scales = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
	normal = normalize(axes * (normal / squared_scales) + 1e-9);
	position = axes * position;
	return pose.origin +
	       (pose.deformation == DEFORMATION_SWAY ? sway_plant(pose, position, normal, surface.x) : position);
}

void main()
{
	Pose pose = poses[gl_InstanceIndex];
	project_along_path(transform_vertex(vertices[gl_VertexIndex], pose), pose);
}
