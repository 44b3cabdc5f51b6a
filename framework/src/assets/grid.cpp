#include "assets/importers.hpp"
#include "assets/pictures.hpp"

namespace salvo {

Artwork read_grid(const Image& sheet, ivec2 cell, Budget& budget) {
  if (cell.x <= 0 || cell.y <= 0 || sheet.width % cell.x != 0 || sheet.height % cell.y != 0) {
    fail("cells of {}x{} do not divide the picture, which is {}x{}", cell.x, cell.y, sheet.width, sheet.height);
  }
  const ivec2 cells = sheet.size() / cell;
  const std::size_t count = static_cast<std::size_t>(cells.x) * cells.y;
  budget.take_frames(count);
  budget.take_pictures(cell, count);
  Artwork artwork;
  for (int y = 0; y < sheet.height; y += cell.y) {
    for (int x = 0; x < sheet.width; x += cell.x) {
      artwork.frames.push_back({.image = crop(sheet, {x, y, cell.x, cell.y})});
    }
  }
  // Empty cells that only fill up the last row are not frames.
  const std::size_t least = count - cells.x + 1;
  while (artwork.frames.size() > least && visible_area(artwork.frames.back().image).width == 0) {
    artwork.frames.pop_back();
  }
  artwork.clips.push_back(clip_of_all(artwork));
  return artwork;
}

}  // namespace salvo
