// The layout of SkyUniforms.
layout(FRAME_SET(SKY), scalar) uniform sky_block
{
	Sky sky;
	Light light;
};
