#include "input/bindings.hpp"

#include <algorithm>

#include "platform/controls.hpp"

namespace salvo {
namespace {

using ControlList = std::vector<Bindings::Control>;

const KeysByAction& usual_keys() {
  static const KeysByAction usual{
      {"left", {"left", "a", "pad_stick_left", "pad_left"}},
      {"right", {"right", "d", "pad_stick_right", "pad_right"}},
      {"up", {"up", "w", "pad_stick_up", "pad_up"}},
      {"down", {"down", "s", "pad_stick_down", "pad_down"}},
      {"fire", {"space", "z", "mouse_left", "pad_a", "pad_rt"}},
      {"focus", {"left_shift", "right_shift", "pad_lb", "pad_lt"}},
      {"bomb", {"x", "mouse_right", "pad_b"}},
      {"flap", {"space", "up", "w", "mouse_left", "pad_a"}},
      {"confirm", {"enter", "space", "mouse_left", "pad_a"}},
      {"pause", {"escape", "p", "pad_start"}},
      {"restart", {"r", "pad_y"}},
  };
  return usual;
}

ControlList controls_named(std::span<const std::string> names) {
  ControlList controls;
  for (const std::string& name : names) controls.push_back({control_named(name)});
  return controls;
}

// "confirm" and "restart" act while the game stands still, so they can share a key with an action of play.
bool may_share(std::string_view first, std::string_view second) {
  const auto at_rest = [](std::string_view action) { return action == "confirm" || action == "restart"; };
  return first != "pause" && second != "pause" && at_rest(first) != at_rest(second);
}

}  // namespace

bool Bindings::Binding::has(std::string_view control) const {
  return std::ranges::count(controls, Control{control}) > 0;
}

int Bindings::Binding::level() const {
  return controls.empty() ? 0 : std::ranges::max(controls, {}, &Control::level).level;
}

Bindings::Bindings(std::span<const Action> actions) {
  for (const Action& action : actions) {
    const auto usual = usual_keys().find(action.name);
    const bool own = !action.keys.empty() || usual == usual_keys().end();
    bindings_.push_back({.action = action.name, .defaults = controls_named(own ? action.keys : usual->second)});
  }
  reset();
  for (const char& digit : std::string_view("1234567890")) {
    const std::string_view key = control_named({&digit, 1});
    if (std::ranges::any_of(bindings_, [&](const Binding& other) { return other.has(key); })) continue;
    const auto unbound = std::ranges::find(bindings_, ControlList{}, &Binding::controls);
    if (unbound != bindings_.end()) unbound->controls = unbound->defaults = {{key}};
  }
}

const Bindings::Binding* Bindings::find(std::string_view action) const {
  const auto found = std::ranges::find(bindings_, action, &Binding::action);
  return found == bindings_.end() ? nullptr : &*found;
}

void Bindings::set_level(std::string_view control, int level) {
  for (Binding& binding : bindings_) {
    for (Control& bound : binding.controls) {
      if (bound.name == control) bound.level = level;
    }
  }
}

void Bindings::rebind(std::size_t index, std::string_view control) {
  const Control wanted{control_named(control)};
  const auto same_device = [&](const Control& other) { return device_of(other.name) == device_of(control); };
  Binding& binding = bindings_.at(index);
  ControlList freed;
  for (const Control& old : binding.controls) {
    if (same_device(old) && old != wanted) freed.push_back({old.name});
  }
  std::erase_if(binding.controls, same_device);
  for (Binding& other : bindings_) {
    if (may_share(binding.action, other.action) || std::erase(other.controls, wanted) == 0) continue;
    if (!freed.empty() && std::ranges::none_of(other.controls, same_device)) other.controls.push_back(freed.front());
  }
  binding.controls.insert(binding.controls.begin(), wanted);
}

void Bindings::reset() {
  for (Binding& binding : bindings_) binding.controls = binding.defaults;
}

void Bindings::apply(const KeysByAction& stored) {
  for (Binding& binding : bindings_) {
    const auto found = stored.find(binding.action);
    if (found != stored.end()) binding.controls = controls_named(found->second);
  }
}

void Bindings::store(KeysByAction& stored) const {
  for (const Binding& binding : bindings_) {
    stored.erase(binding.action);
    if (binding.controls == binding.defaults) continue;
    std::vector<std::string>& names = stored[binding.action];
    for (const Control& control : binding.controls) names.emplace_back(control.name);
  }
}

}  // namespace salvo
