#version 460
#extension GL_GOOGLE_include_directive : require

// Composites the billboard layer in place, for an image that has no post-processing.
#include "render/frame.glsl"
#include "render/tonemap.glsl"

#include "composite.glsl"

layout(constant_id = 0) const int IS_RADIANCE = 0;
layout(local_size_x = COMPOSITE_TILE, local_size_y = COMPOSITE_TILE / 4) in;
layout(PASS_SET) uniform writeonly image2D target;
layout(PASS_SET) uniform sampler2D background; // the target too, whose format varies

// Four pixels per thread, to overlap their read latency.
void main()
{
	ivec2 first_pixel = ivec2(gl_WorkGroupID.xy * COMPOSITE_TILE + gl_LocalInvocationID.xy),
	      size = imageSize(target);
	vec4 layers[4];
	unrolled_for (int i = 0; i < 4; i++)
		layers[i] =
			texelFetch(billboard_layer, min(first_pixel + ivec2(0, i * COMPOSITE_TILE / 4), size - 1), 0);
	unrolled_for (int i = 0; i < 4; i++) {
		ivec2 pixel = first_pixel + ivec2(0, i * COMPOSITE_TILE / 4);
		if (layers[i].a > 0.0 && all(lessThan(pixel, size)))
			imageStore(
				target, pixel,
				composite_billboards(layers[i].a < 1.0 ? texelFetch(background, pixel, 0) : vec4(0.0),
						     layers[i], IS_RADIANCE != 0));
	}
}
