uniform sampler2D source;

in vec2 cover_uv;
layout(location = 0) out vec4 color;

void main() { color = texture(source, cover_uv); }
