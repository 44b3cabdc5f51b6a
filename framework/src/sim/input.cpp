#include <algorithm>
#include <salvo/core/error.hpp>
#include <salvo/sim/input.hpp>

namespace salvo {

Input::Input(std::vector<std::string> actions) : actions_(std::move(actions)), levels_(actions_.size()) {
  if (actions_.size() > 255) fail("a game has at most 255 actions, not {}", actions_.size());
  changes_.reserve(2 * actions_.size());
  presses_.reserve(actions_.size());
}

std::uint8_t Input::index(std::string_view action) const {
  const auto found = std::ranges::find(actions_, action);
  if (found == actions_.end()) throw Error(unknown_name("action", action, actions_));
  return static_cast<std::uint8_t>(found - actions_.begin());
}

int Input::level(std::string_view action) const {
  const std::uint8_t wanted = index(action);
  if (levels_[wanted] > 0) return levels_[wanted];
  int tapped = 0;
  for (const Change& change : changes_) {
    if (change.action == wanted) tapped = std::max<int>(tapped, change.level);
  }
  return tapped;
}

bool Input::held(std::string_view action) const { return level(action) > 0; }

bool Input::pressed(std::string_view action) const {
  return std::ranges::find(presses_, actions_[index(action)]) != presses_.end();
}

bool Input::released(std::string_view action) const {
  return std::ranges::find(changes_, Change{index(action), 0}) != changes_.end();
}

float Input::axis(std::string_view negative, std::string_view positive) const {
  return static_cast<float>(level(positive) - level(negative)) / full;
}

vec2 Input::move() const {
  const vec2 stick{axis("left", "right"), axis("up", "down")};
  return length(stick) > 1 ? unit(stick) : stick;
}

void Input::begin_tick() {
  changes_.clear();
  presses_.clear();
  pointer_moved_ = false;
}

void Input::apply(Change change) {
  if (change.action >= levels_.size() || change.level > full) {
    fail("there is no level {} of action number {}", change.level, change.action);
  }
  const std::uint8_t before = std::exchange(levels_[change.action], change.level);
  if (before == change.level) return;
  changes_.push_back(change);
  if (before == 0) presses_.emplace_back(actions_[change.action]);
}

void Input::point(vec2 position) {
  const vec2 near = Rect::around({0, 0}, {2e6F, 2e6F}).clamp(position);
  const vec2 rounded{std::round(near.x * 16) / 16, std::round(near.y * 16) / 16};
  pointer_moved_ = pointer_moved_ || rounded != pointer_;
  pointer_ = rounded + 0.0F;  // never -0, which would hash differently
}

void Input::rest(vec2 position) {
  const bool moved = pointer_moved_;
  point(position);
  pointer_moved_ = moved;
}

}  // namespace salvo
