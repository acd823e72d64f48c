#ifndef MESHES_UNIFORMS_H
#define MESHES_UNIFORMS_H

#include "shared.h"

/* Refraction bends a long edge, so none near the surface is longer than this. */
#define MESH_CELL_M 0.8

#define MATERIAL_WATER 0 /* or the sky */
#define MATERIAL_STONE 1
#define MATERIAL_RUST 2
#define MATERIAL_PILE 3  /* timber with a vertical grain */
#define MATERIAL_PLANK 4 /* across the pier */
#define MATERIAL_BEAM 5  /* along it */
#define MATERIAL_PAINT 6
#define MATERIAL_LAMP 7
#define MATERIAL_CORAL 8
#define MATERIAL_LEAF 9
#define MATERIAL_SKIN 10  /* textured from TEXTURE_SKINS */
#define MATERIAL_PLAIN 11 /* u is its mirror weight */
#define MATERIAL_FEATHER 12
#define MATERIAL_CLIFF 13
#define MATERIAL_BEDROCK 14  /* of the ground, which stores no albedo */
#define MATERIAL_SEDIMENT 15 /* likewise */

/* Layers of the material textures. */
#define MATERIAL_TEXELS 512
#define TEXTURE_RELIEF 0 /* height, its slope, and an independent noise */
#define TEXTURE_POLYPS 1 /* likewise */
#define TEXTURE_JOINTS 2 /* likewise, with a noise that is constant on each block */
#define TEXTURE_GROWTH 3 /* albedo of encrusting organisms, and a noise for their coverage */
#define TEXTURE_SKINS 4  /* albedo and mirror weight, in a 2 x 4 atlas */
#define TEXTURE_LACE 5   /* a field that peaks on the threads of surf foam, its square, and two smooth noises */
#define TEXTURE_COUNT 6

/* Light paths from a mesh: the variants of mesh.vert. */
#define PATH_DIRECT 0
#define PATH_REFRACTED 1
#define PATH_REFLECTED 2
#define PATH_SHADOW 3
#define PATH_COUNT 4
#define PATH_MASK 3
#define MESH_FADES 4 /* in the variant, beside the path: opacity is dithered, which prevents early depth writes */

/* Refracted and reflected layers store sqrt(exposed radiance / LAYER_WHITE_POINT), clamped to 1, times coverage. */
#define LAYER_WHITE_POINT 4.0

/* Like a pose's, a mesh's axes are +y up and +z forward. */
STRUCT(Vertex)
{
	vec3 position;
	uint normal;  /* snorm bytes */
	uint color;   /* unorm bytes: the albedo's square root, and the ambient visibility */
	uint surface; /* from the low bits: 12 each for u and v, and the material */
};

/* What an instance's position is relative to. */
#define ANCHOR_WORLD 0
#define ANCHOR_PILE 1 /* the world; the mesh is stretched down to the seafloor */
#define ANCHOR_BUOY 2
#define ANCHOR_MOORING 3 /* the buoy's keel, without its tilt */
#define ANCHOR_GROUND 4
#define ANCHOR_TOP 5     /* the ground, or an object on it */
#define ANCHOR_SURFACE 6 /* the sea's; it is an event's animal, which the CPU moves */
/* From here on, the instance is a group of animals, and its position is the centre of their territory. */
#define ANCHOR_SCHOOL 7 /* they follow one path */
#define ANCHOR_MILL 8   /* they circle in a ball */
#define ANCHOR_SHOAL 9  /* each has its own path */
#define ANCHOR_FLIGHT 10

#define DEFORMATION_NONE 0
#define DEFORMATION_SWAY 1
#define DEFORMATION_SWIM 2
#define DEFORMATION_UNDULATE 3
#define DEFORMATION_FLAP 4
#define DEFORMATION_FLUKE 5

#define MAX_PILE_DEPTH_M 35.0
#define MEMBER_BITS 13 /* a pose's source is its instance's index, followed by its index in the group */

STRUCT(GroupMotion)
{
	float speed_mps;
	float radius_m;         /* of the path */
	float vertical_range_m; /* each way */
	float clearance_m;      /* above the seafloor's envelope */
	uint follows_seafloor;  /* the height is from that clearance, not from the surface */
};

STRUCT(Instance)
{
	vec3 position, scale;
	float bearing_rad, pitch_rad, roll_rad;
	uint tint;     /* unorm bytes: half the square root of a factor for the albedo */
	float range_m; /* it fades out up to this horizontal distance from the camera */
	int anchor, deformation;
	uint seed, member_count;
	GroupMotion motion;
	float stroke_rad, curvature, opacity; /* with ANCHOR_SURFACE */
};

/* An instance, or one member of a group, in this frame. Near a shore, a rigid one's first parameter is the water's
 * height. */
STRUCT(Pose)
{
	vec4 parameters[2]; /* of the deformation; first, since C aligns them to 16 bytes */
	vec3 origin;
	vec3 axes[3]; /* scaled */
	uint tint;
	float opacity;
	float ground_m; /* the height below which it is buried */
	int deformation;
};

#define MIN_SHADOW_SINE 0.12 /* of the light's elevation; it limits the length of shadows */

/* The shadow map is indexed by where light crosses the mean sea level, so it serves both air and water. */
STRUCT(ShadowProjection)
{
	vec2 center;
	vec2 air_slope, water_slope; /* the light's horizontal travel for each metre of height */
	float warp_m;                /* half of the texels are within this distance of the centre, along each axis */
	float top_m;
};

#endif
