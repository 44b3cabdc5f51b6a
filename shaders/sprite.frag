// With TINTED at most, this is one texture read and one product, which llvmpipe runs in 8-bit arithmetic.
// Nothing is `flat`, which would keep it from seeing rectangles. It follows atlas.glsl and shade.glsl.

#ifdef TINTED
in vec4 tint;
#else
const vec4 tint = vec4(1);
#endif
in vec2 uv;
#ifdef FLASHING
in float flash;
#else
const float flash = 0.0;
#endif
#ifdef SHAPES
in vec4 box;
in vec2 contour;
#endif
layout(location = 0) out vec4 color;

void main() {
  color = sprite_color(uv, fwidth(uv), tint, flash);
#ifdef SHAPES
  color *= shape_cover(box, contour);
#endif
#ifdef OVERDRAW
  color = overdraw_step;
#endif
}
