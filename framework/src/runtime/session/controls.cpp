#include <algorithm>
#include <salvo/runtime/controls.hpp>

namespace salvo {

void Controls::hold(std::string_view action, int level) {
  levels_[input_->index(action)] = static_cast<std::uint8_t>(std::clamp(level, 0, Input::full));
}

void Controls::tap(std::string_view action) { taps_.push_back(input_->index(action)); }

void Controls::lean(std::string_view negative, std::string_view positive, float part) {
  const auto level = [](float by) {
    return by > 0 ? static_cast<int>(std::round(std::min(by, 1.0F) * Input::full)) : 0;
  };
  hold(negative, level(-part));
  hold(positive, level(part));
}

void Controls::move(vec2 stick) {
  lean("left", "right", stick.x);
  lean("up", "down", stick.y);
}

void Controls::aim(vec2 stick) {
  lean("aim_left", "aim_right", stick.x);
  lean("aim_up", "aim_down", stick.y);
}

}  // namespace salvo
