// Walls as the kernels read them.
#pragma once

#include <salvo/sim/walls.hpp>

namespace salvo {

// Its units are cells, counted from 1, so that columns 0 and size.x + 1 are the solid outside; rows likewise.
//
// A cell's window is a byte whose bit i tells if the cell i to its right is solid. Windows are stored column by column,
// so one 32-bit load, at any byte, gives a block of 8 columns by 4 rows: all that most bodies can touch in a tick.
struct WallMap {
  static constexpr int window_columns = 8, window_rows = 4;
  static constexpr float longest_step = 1 << 30;  // pixels; a longer one, or NaN, is blocked at its start

  struct Axis {
    float origin, cell, per_pixel;
    float outside;  // the coordinate of the last cell
    float extent;   // pixels: no coordinate inside the grid is larger, and no step inside it is longer
  };

  explicit WallMap(const Walls& walls);  // which have cells; it brings their windows up to date

  static std::span<const std::uint8_t> cells_of(const Walls& walls) { return walls.cells_.cells(); }
  static int cost_of(std::uint8_t cell) { return cell >= Walls::solid_bit ? 0 : cell + 1; }  // 0 if it is solid
  static void update_windows(Walls& walls, ivec2 changed);

  Axis x, y;
  // Bodies count as this much larger, in cells, and stop twice as far from a wall. It is several times what rounding
  // can move a position by, so rounding never puts one in a wall.
  float skin;
  const std::uint8_t* windows;
  int column_bytes;
};

}  // namespace salvo
