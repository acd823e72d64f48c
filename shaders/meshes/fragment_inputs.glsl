// The outputs of light_paths.glsl.

layout(location = 0) in vec3 normal;
layout(location = 1) in vec4 color;
layout(location = 2) in vec3 surface;
layout(location = 3) flat in uint material;
layout(location = 4) in vec4 path;
