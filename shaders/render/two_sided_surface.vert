#version 460
#extension GL_GOOGLE_include_directive : require

// The sea mesh, clipped at the lens plane.
#define CLIP_AT_LENS
#include "render/surface.glsl"
