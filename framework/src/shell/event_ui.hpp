#pragma once

#include <optional>

#include "platform/events.hpp"
#include "ui/model.hpp"

namespace salvo {

// A Ui outside a run, such as a screen or the launcher, which events work directly. `page` makes its calls.
class EventUi {
 public:
  Ui& ui() { return ui_; }
  const Ui& ui() const { return ui_; }

  // What the event's control means in every menu, whatever is bound. It is given every event.
  std::optional<UiKey> key_for(const Event& event);
  // These two return a sound, or none.
  std::string_view handle(const Event& event, std::optional<UiKey> key, vec2 view, Ui::Body page);
  std::string_view tick(vec2 view, Ui::Body page);  // repeats a held direction

 private:
  Ui ui_;
  std::optional<vec2> pointer_;
  bool pointer_moved_ = false;
  float scrolled_ = 0;
};

}  // namespace salvo
