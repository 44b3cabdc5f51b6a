// GLSL ES would refuse each whole number here.
vec4 effect(vec2 uv) {
  float dim = mod(floor(uv.x * 8), 2) == 0 ? 1 : values.x;
  return vec4(pixel(uv).rgb * dim, 1);
}
