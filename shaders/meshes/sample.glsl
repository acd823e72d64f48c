// A point on a mesh, before its material's texture and lighting.
#include "uniforms.h"

struct MeshSample {
	vec3 albedo;
	float ambient_visibility;
	vec3 normal;
	float mirror_weight;
	uint material;
};
