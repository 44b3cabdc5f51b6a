// Each instance is QUADS sprites, pulled from a buffer of records. There are no attributes.
// Defined before this: QUADS, STRIDE (words in a record), SNAP_BIAS, the layout of a record and the features.
// See gl/sprite_drawer.cpp and draw/record_layout.hpp.

#ifdef WEBGL
uniform usampler2D records;
uniform usampler2D cells;
uniform sampler2D large_shapes;
#define entry(table, index) texelFetch(table, ivec2((index) & ((1 << TABLE_ROW_BITS) - 1), (index) >> TABLE_ROW_BITS), 0)
#else
uniform usamplerBuffer records;
uniform usamplerBuffer cells;
uniform samplerBuffer large_shapes;
#define entry(table, index) texelFetch(table, index)
#endif
uniform ivec2 range;        // the first word, and the count
uniform vec4 transform;     // axis and shift
uniform vec4 to_clip;       // scale and shift
uniform vec4 to_uv;         // likewise, from half texels
uniform uvec3 common_words; // what short records leave out

// The tint comes first so that it fills a slot of its own: Mesa 22's 8-bit shading misreads one that straddles two.
#ifdef TINTED
out vec4 tint;
#endif
out vec2 uv;
#ifdef PAGED
out float page;
#endif
#ifdef FLASHING
out float flash;
#endif
#ifdef SHAPES
out vec4 box;      // the place in it and half its size, in pixels
out vec2 contour;  // corner radius and outline
#endif

vec2 turn(vec2 v, vec2 axis) { return vec2(v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x); }

vec2 whole(vec2 pixel) { return floor(pixel + SNAP_BIAS); }
vec2 halves(uint both) { return vec2(ivec2(both & 0xFFFFu, both >> 16)); }

void main() {
  int index = gl_InstanceID * QUADS + (gl_VertexID >> 2);
  // Past the end, quads collapse onto a corner of the last one: anywhere off screen would need clipping.
  vec2 corner = index < range.y ? vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) : vec2(0);
  int word = range.x + min(index, range.y - 1) * STRIDE;

  vec2 position = uintBitsToFloat(uvec2(entry(records, word).r, entry(records, word + 1).r));
  uint look = entry(records, word + LOOK_WORD).r;
  uvec3 rest = common_words;
#if STRIDE > TINT_WORD
  rest.x = entry(records, word + TINT_WORD).r;
#endif
#if STRIDE > SCALE_X_WORD
  rest.yz = uvec2(entry(records, word + SCALE_X_WORD).r, entry(records, word + SCALE_Y_WORD).r);
#endif
  vec2 scale = uintBitsToFloat(rest.yz & SCALE_MASK);
  int cell = int(look & CELL_MASK);
#ifdef SHAPES
  bool shape = (rest.z & SHAPE_FLAG) != 0u;
  if (shape) cell = 0;
#endif
  uvec4 source = entry(cells, 2 * cell);                    // texel, texels, reach, page
  vec4 quad = uintBitsToFloat(entry(cells, 2 * cell + 1));  // offset, size
  vec2 texel = halves(source.x), texels = halves(source.y);
#ifdef PAGED
  page = float(source.w);
#endif

  vec2 heading = vec2(1, 0);
#if defined(TURNED) || defined(BOXED)
  int angle = int((look & ~CELL_MASK) | ((rest.z & FINE_ANGLE_MASK) << (32 - ANGLE_BITS)));
  float radians = float(angle) * (6.283185307 / 4294967296.0);
  if (angle != 0) heading = vec2(cos(radians), sin(radians));
#endif
  vec2 along = turn(heading, transform.xy);
  vec2 across = vec2(-along.y, along.x);

  vec2 pivot = turn(position, transform.xy);
  // Corners are found before the camera applies, so that tiles which touch get the very same ones.
  vec2 pixel = turn(position + turn((quad.xy + corner * quad.zw) * scale, heading), transform.xy);
#ifdef SNAP
  if (along.y != 0.0) {
    pixel += whole(pivot) - pivot;
  } else if (cell < 2) {  // a rectangle or a picture, which is given by its edges
    pixel = whole(pixel);
  } else {
    // Only the pivot's rounding depends on where a sprite is, so it keeps its size as it moves, and its place if the
    // camera follows it. The size is rounded up, so that tiles leave no gaps.
    vec2 stretch = scale * along.x, exact = quad.zw * stretch;
    vec2 size = sign(exact) * ceil(abs(exact) * 0.99997);
    pixel = whole(pivot) - whole(-quad.xy * stretch - min(exact, 0.0)) - min(size, 0.0) + corner * size;
  }
#endif
  uv = (texel + corner * texels) * to_uv.xy + to_uv.zw;

#ifdef BOXED
  // llvmpipe fills an upright rectangle several times faster than two triangles, if its coordinates are exactly planar.
  // Whole numbers make them so.
  if (source.z != 0u) {
    mat2 spread = mat2(along * scale.x, across * scale.y);
    vec2 half_size = quad.zw * 0.5;
    float squared = dot(spread[0], spread[0]);
    vec2 reach = min(abs(spread[0]) * half_size.x + abs(spread[1]) * half_size.y,
                     uintBitsToFloat(source.z) * sqrt(squared));
    vec2 side = corner * 2.0 - 1.0;
    pixel = pivot + spread * (quad.xy + half_size) + side * reach;
    vec2 fine = to_uv.xy * 4194304.0 * texels / quad.zw;
    ivec2 middle = ivec2((texel + texels * 0.5) * to_uv.xy * 4194304.0);
    ivec2 right = ivec2(vec2(spread[0].x, spread[1].x) * (reach.x / squared) * fine);
    ivec2 down = ivec2(vec2(spread[0].y, spread[1].y) * (reach.y / squared) * fine);
    uv = vec2(middle + int(side.x) * right + int(side.y) * down) / 4194304.0;
  }
#endif

#ifdef TINTED
  tint = vec4((rest.xxxx >> uvec4(0, 8, 16, 24)) & 0xFFu) / 255.0;
  tint.rgb *= tint.a;
#ifdef FLASHING
  flash = float(rest.y & FLASH_MASK) / float(FLASH_MASK);
#ifdef SHAPES
  if (shape) flash = 0.0;
#endif
  tint.rgb *= 1.0 - flash;
  flash *= tint.a;
#endif
  if ((rest.z & ADDITIVE_FLAG) != 0u) tint.a = 0.0;  // with premultiplied alpha, that adds
#endif

#ifdef SHAPES
  box = vec4(0, 0, 1, 1);
  contour = vec2(0);
#ifdef LARGE_SHAPES
  bool large = shape && scale.x < 0.0;
  if (large) shape = false;
#endif
  if (shape) {
    float pixels = length(along);
    vec2 exact = abs(scale) * (pixels * 0.5);
    vec2 half_size = max(exact, 0.5);  // what is thinner than a pixel fades instead
    tint *= exact.x * exact.y / (half_size.x * half_size.y);
    box = vec4((corner * 2.0 - 1.0) * (half_size + 1.0), half_size);
    uint both = (rest.y & FLASH_MASK) << CELL_BITS | (look & CELL_MASK);
    contour = vec2(both >> OUTLINE_BITS, both & OUTLINE_MASK) / vec2(RADIUS_MASK, OUTLINE_MASK) *
              min(half_size.x, half_size.y);
    pixel = pivot + (along * box.x + across * box.y) / pixels;
  }
#endif

  pixel += transform.zw;

#ifdef LARGE_SHAPES
  if (large) {
    vec4 place = entry(large_shapes, 2 * int(look));      // heading, middle
    vec4 sizes = entry(large_shapes, 2 * int(look) + 1);  // half its size, radius, outline
    vec2 from_middle = (corner - 0.5) * abs(scale);
    box = vec4(place.zw + from_middle, sizes.xy);
    contour = sizes.zw;
    pixel = position + turn(from_middle, place.xy);
  }
#endif

  gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0, 1);
}
