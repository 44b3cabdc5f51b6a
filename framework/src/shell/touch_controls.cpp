#include "shell/touch_controls.hpp"

#include <algorithm>

#include "platform/controls.hpp"
#include "shell/stock_messages.hpp"

namespace salvo {

std::vector<TouchControl> touch_controls(const Bindings& bindings, const Messages& messages) {
  std::vector<TouchControl> controls;
  bool taps_do_all = true;  // a tap is the left mouse button
  for (const Bindings::Binding& binding : bindings.all()) {
    if (binding.action == "confirm" || binding.action == "restart" || binding.controls.empty()) continue;
    controls.push_back({binding.action, std::ranges::min(binding.controls, {}, device_of),
                        display_name(messages, "action", binding.action)});
    taps_do_all = taps_do_all && (binding.action == "pause" || binding.has("mouse_left"));
  }
  if (taps_do_all) std::erase_if(controls, [](const TouchControl& control) { return control.action != "pause"; });
  return controls;
}

}  // namespace salvo
