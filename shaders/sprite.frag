// With TINTED at most, this is one texture read and one product, which llvmpipe runs in 8-bit arithmetic.
// Nothing is `flat`, which would keep it from seeing rectangles.

#ifdef PAGED
uniform sampler2DArray sheet;
in float page;
#define ON_PAGE(uv) vec3(uv, page)
#else
uniform sampler2D sheet;
#define ON_PAGE(uv) uv
#endif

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
  // Linear filtering, but over one pixel instead of one texel.
  vec2 size = vec2(textureSize(sheet, 0).xy);
  vec2 at = uv * size;
  vec2 edge = floor(at + 0.5);
  vec2 sharpened = (edge + clamp((at - edge) / clamp(fwidth(at), 1e-4, 1.0), -0.5, 0.5)) / size;
  vec4 texel = texture(sheet, ON_PAGE(sharpened));
#else
  vec4 texel = texture(sheet, ON_PAGE(uv));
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
  color = vec4(32, 8, 1, 0) / 255.0;
#endif
}
