#pragma once

#include <optional>
#include <salvo/draw/canvas.hpp>

#include "viewer/workbench.hpp"

namespace salvo::viewer {

inline std::string frame_count(std::size_t count) {
  return fmt::format("{} {}", count, count == 1 ? "frame" : "frames");
}

// The file's name above its clips. The canvas draws them because Dear ImGui's font has only Latin letters.
class ClipList {
 public:
  std::optional<int> clip_at(const Workbench& bench, Rect area, vec2 point) const;
  void scroll(int rows) { first_ += rows; }
  void draw(const Workbench& bench, Rect area, Canvas& canvas);  // also brings a newly chosen clip into sight

 private:
  int first_ = 0;
  int followed_ = 0;
};

}  // namespace salvo::viewer
