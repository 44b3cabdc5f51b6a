// With TINTED at most, this is one texture read and one product, which llvmpipe runs in 8-bit arithmetic.
// Nothing is `flat`, which would keep it from seeing rectangles.

#ifdef TINTED
in vec4 tint;
#endif
in vec2 uv;
#ifdef FLASHING
in float flash;
#endif
#ifdef SHAPES
in vec4 box;
in vec2 contour;
#endif
layout(location = 0) out vec4 color;

void main() {
#ifdef CRISP
  vec2 at = uv * atlas_size();
  vec4 texel = atlas_texel(sharpened(at, fwidth(at)) / atlas_size());
#else
  vec4 texel = atlas_texel(uv);
#endif
  color = texel;
#ifdef TINTED
  color *= tint;
#endif
#ifdef FLASHING
  color.rgb += texel.a * flash;
#endif
#ifdef SHAPES
  vec2 past = abs(box.xy) - box.zw + contour.x;
  float inside = 0.5 + contour.x - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
  color *= clamp(inside, 0.0, 1.0) - (contour.y > 0.0 ? clamp(inside - contour.y, 0.0, 1.0) : 0.0);
#endif
#ifdef OVERDRAW
  color = overdraw_step;
#endif
}
