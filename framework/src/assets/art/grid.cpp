#include "assets/art/importers.hpp"
#include "assets/art/pictures.hpp"

namespace salvo {
namespace {

// How many cells lie along a side, or 0 if they do not fill it. Tools differ in what they leave after the last cell.
int cells_along(std::int64_t side, std::int64_t cell, std::int64_t spacing, std::int64_t margin) {
  if (cell <= 0 || spacing < 0 || margin < 0) return 0;
  for (const std::int64_t after : {margin, margin + spacing, std::int64_t{0}, spacing}) {
    const std::int64_t filled = side - margin - after + spacing;
    if (filled > 0 && filled % (cell + spacing) == 0) return static_cast<int>(filled / (cell + spacing));
  }
  return 0;
}

}  // namespace

Artwork read_grid(const Image& sheet, const SheetGrid& grid, Budget& budget) {
  const auto [cell, spacing, margin] = grid;
  const ivec2 cells(cells_along(sheet.width, cell.x, spacing, margin),
                    cells_along(sheet.height, cell.y, spacing, margin));
  if (cells.x == 0 || cells.y == 0) {
    fail("cells of {}x{}{} do not divide the picture, which is {}x{}", cell.x, cell.y,
         spacing == 0 && margin == 0 ? "" : fmt::format(" with a spacing of {} and a margin of {}", spacing, margin),
         sheet.width, sheet.height);
  }
  const std::size_t count = static_cast<std::size_t>(cells.x) * cells.y;
  budget.take_frames(count);
  budget.take_pictures(cell, count);
  Artwork artwork;
  for (int row = 0; row < cells.y; ++row) {
    for (int column = 0; column < cells.x; ++column) {
      const ivec2 corner = margin + ivec2(column, row) * cell + ivec2(column, row) * spacing;
      artwork.frames.push_back({.image = crop(sheet, {corner.x, corner.y, cell.x, cell.y})});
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
