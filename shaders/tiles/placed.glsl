// What the two passes of the tile compositor share. See gl/tiles/tile_drawer.hpp.
// Defined before this: TILE (its side in pixels), GROUP (threads, which is also the pixels of a tile) and MOST_LINES.

// A decoded sprite. Each is a rectangle, so in the frame of its own axes it is two ranges, and a pixel is inside when
// its projections onto the axes are within both.
struct Placed {
  vec4 edges;  // the least x and y in that frame, and the greatest
  uvec4 look;  // the floats of its x axis, then its tint in 16 bits a channel
  vec4 span;   // at the least and the greatest edges: the place in the atlas or, for a shape, in its box
  vec4 extra;  // a shape: half its size, which is above 0, and its contour. A sprite: -flash, page and fwidth(uv)
};

uniform ivec4 pane;       // the corner and the size of the part of the picture that is being drawn, in pixels
uniform int line_words;   // the length of a mask

ivec2 tile_count() { return (pane.zw + TILE - 1) / TILE; }

// Neighbours that share an edge must round it alike, or a pixel would be in both or in neither.
vec2 project(vec2 pixel, vec2 axis) {
  precise vec2 place = vec2(fma(pixel.x, axis.x, pixel.y * axis.y), fma(pixel.y, axis.x, -pixel.x * axis.y));
  return place;
}

// Every thread of the group must come here, and then sees what the others wrote to shared memory.
#define meet() memoryBarrierShared(); barrier()
