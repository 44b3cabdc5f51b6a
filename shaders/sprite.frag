// With TINTED at most, this is one texture read and one product, which llvmpipe runs in 8-bit arithmetic.
// Nothing is `flat`, which would keep it from seeing rectangles.

#ifdef PAGED
uniform sampler2DArray arrays[4];
in float page;

vec2 atlas_size() { return vec2(textureSize(arrays[0], 0).xy); }

vec4 atlas_texel(vec2 at) {
  int number = int(page + 0.5), array = number & 3;
  vec3 place = vec3(at, number >> 2);
  if (array == 0) return textureLod(arrays[0], place, 0.0);
  if (array == 1) return textureLod(arrays[1], place, 0.0);
  if (array == 2) return textureLod(arrays[2], place, 0.0);
  return textureLod(arrays[3], place, 0.0);
}
#else
uniform sampler2D atlas;
#define atlas_size() vec2(textureSize(atlas, 0))
#define atlas_texel(at) texture(atlas, at)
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
  vec2 size = atlas_size();
  vec2 at = uv * size;
  vec2 edge = floor(at + 0.5);
  vec2 sharpened = (edge + clamp((at - edge) / clamp(fwidth(at), 1e-4, 1.0), -0.5, 0.5)) / size;
  vec4 texel = atlas_texel(sharpened);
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
  color = vec4(32, 8, 1, 0) / 255.0;
#endif
}
