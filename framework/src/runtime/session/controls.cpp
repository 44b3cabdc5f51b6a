#include <algorithm>
#include <salvo/runtime/controls.hpp>

namespace salvo {

void Controls::hold(std::string_view action, int level) {
  levels_[input_->index(action)] = static_cast<std::uint8_t>(std::clamp(level, 0, Input::full));
}

void Controls::tap(std::string_view action) { taps_.push_back(input_->index(action)); }

void Controls::move(vec2 stick) {
  const auto lean = [&](std::string_view action, float part) {
    hold(action, part > 0 ? static_cast<int>(std::round(std::min(part, 1.0F) * Input::full)) : 0);
  };
  lean("left", -stick.x);
  lean("right", stick.x);
  lean("up", -stick.y);
  lean("down", stick.y);
}

}  // namespace salvo
