// Copies a frame into a billboard's texture, and builds its mips. The padding repeats the last row and column.
#include "uniforms.h"

#include "render/tonemap.glsl"

PUSH(BillboardUpload);
BUFFER(std430, writeonly, vec4[], tile_means);
layout(PASS_SET) uniform writeonly image2DArray level0;

void store_tile_mean(vec4 mean)
{
	if (push.writes_means != 0u)
		tile_means[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = mean;
}

#define HANDLE_TILE_MEAN store_tile_mean
#include "gpu/mips.glsl"

// Defined by the including shader.
vec4 load_pixel(ivec2 pixel);

vec4 load_base_texel(ivec3 coord)
{
	vec4 texel = load_pixel(min(coord.xy, ivec2(push.width, push.height) - 1));
	if (push.alpha_mode == ALPHA_PREMULTIPLIED && texel.a > 0.0 && texel.a < 1.0)
		texel.rgb = encode_srgb(min(decode_srgb(texel.rgb) / texel.a, 1.0));
	if (push.alpha_mode <= ALPHA_PREMULTIPLIED)
		texel.rgb *= texel.a;
	imageStore(level0, coord, texel);
	return texel;
}
