#pragma once

#include <optional>
#include <salvo/detail/function_ref.hpp>

#include "platform/events.hpp"
#include "ui/menu.hpp"

namespace salvo {

// Works menus: turns events into commands, and keeps the focus from one to the next.
class Navigator {
 public:
  using Screen = FunctionRef<void(Menu&)>;

  // Screens are laid out in the size `page`, which is fitted into the view.
  explicit Navigator(const Messages& messages, vec2 page = {480, 600}) : messages_(messages), page_(page) {}

  Menu::Command command_for(const Event& event);  // is given every event; by the controls that work every menu
  std::string_view handle(Menu::Command command, vec2 pointer, vec2 view, Screen screen);  // returns a sound, or none
  void draw(Canvas& canvas, Screen screen) const;
  void focus(int item) { focus_ = item; }

 private:
  const Messages& messages_;
  vec2 page_;
  int focus_ = 0;
  std::optional<vec2> pointer_;
  float scrolled_ = 0;
  bool dragging_ = false;
};

}  // namespace salvo
