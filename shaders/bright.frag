// Keeps the light above a threshold, stretched back to the full range.

uniform sampler2D source;
uniform float threshold;

in vec2 cover_uv;
layout(location = 0) out vec4 color;

void main() {
  vec3 light = texture(source, cover_uv).rgb;
  float brightest = max(light.r, max(light.g, light.b));
  color = vec4(light * clamp((brightest - threshold) / max(1.0 - threshold, 1e-3), 0.0, 1.0), 0);
}
