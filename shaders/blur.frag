// One direction of a Gaussian blur. The result has no alpha, so blending it adds light.

uniform sampler2D source;
uniform vec2 stride;
uniform float strength;

in vec2 cover_uv;
layout(location = 0) out vec4 color;

vec3 pair(float steps) {
  return texture(source, cover_uv - stride * steps).rgb + texture(source, cover_uv + stride * steps).rgb;
}

void main() {
  vec3 light = texture(source, cover_uv).rgb * 0.228 + pair(1.0) * 0.194 + pair(2.0) * 0.119 + pair(3.0) * 0.054 +
               pair(4.0) * 0.019;
  color = vec4(light * strength, 0);
}
