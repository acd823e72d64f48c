// Baked noise: the foam texture in layer 0, gusts in layer 1 and glints in layer 2.
#ifndef WAVES_NOISE_TEXTURES_GLSL
#define WAVES_NOISE_TEXTURES_GLSL

layout(FRAME_SET(NOISE_TEXTURES)) uniform sampler2DArray noise_textures;

#endif
