// Composites sprites in compute shaders, with no sort and no list that can overflow.
//
//   sprite   0 1 2 3 4 5       bin.comp decodes each sprite into a slot, and sets that slot's bit in one mask for each
//   column   0 1 1 0 1 0       column and each row of tiles that it touches.
//   row      1 1 0 0 1 1
//   tile       1     4         blend.comp ANDs a tile's two masks, and blends those sprites front to back.
//
// The result is a picture of its own, which is then laid over the surface: a window cannot be written by a compute
// shader. Memory is bounded by taking the slots a chunk at a time, from the last, and a large surface a pane at a time.
#pragma once

#include <array>
#include <optional>

#include "gl/tile_path.hpp"
#include "gl/tiles/compute_program.hpp"

namespace salvo::gl {

class TileDrawer {
 public:
  TileDrawer(SpriteDrawer& sprites, bool software);

  // Takes one step towards having the programs for an atlas of one texture, or of pages. Says whether they are ready.
  bool prepare(bool paged, bool hurry);
  bool ready(bool paged) const { return copy_ && blend_[paged] && blend_[paged]->ready(); }

  // The batches share a filter and a picture. Returns the number of draws and dispatches. If the driver reports an
  // error, it throws before it touches the surface. Either way SpriteDrawer::begin must follow.
  std::size_t draw(std::span<const Batch> batches, const TilePath::Scene& scene);
  void free_memory() { memory_.reset(); }

 private:
  struct Memory {
    Buffer sprites, masks;
    std::size_t sprite_bytes = 0, mask_bytes = 0;
    Texture colors, limits;
    ivec2 size{0};
  };
  struct Slots {
    std::size_t first, end;
  };

  void reserve(std::size_t slots, ivec2 pane);
  const ComputeProgram& start_blending(std::span<const Batch> batches, const TilePath::Scene& scene, bool adds) const;
  std::size_t bin(std::span<const Batch> batches, Slots chunk, const TilePath::Scene& scene) const;
  std::size_t lay(const Region& region, PixelRect pane, bool adds) const;

  SpriteDrawer& sprites_;
  std::size_t most_slots_;
  std::optional<ComputeProgram> bin_;
  std::array<std::optional<ComputeProgram>, 2> blend_;  // by `paged`
  std::optional<Program> copy_;
  RecordUniforms bin_uniforms_;
  std::optional<Memory> memory_;
};

}  // namespace salvo::gl
