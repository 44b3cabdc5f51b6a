uniform sampler2D source;

in vec2 cover_uv;
out vec4 color;

void main() { color = texture(source, cover_uv); }
