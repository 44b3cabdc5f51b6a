#include "ui/navigator.hpp"

#include <algorithm>
#include <salvo/draw/canvas.hpp>

namespace salvo {
namespace {

using Command = Menu::Command;

// These cannot be rebound, so no binding can lock the player out of the menus.
constexpr std::array<std::pair<std::string_view, Command>, 21> menu_keys{{
    {"up", Command::up},        {"pad_up", Command::up},        {"pad_stick_up", Command::up},
    {"down", Command::down},    {"pad_down", Command::down},    {"pad_stick_down", Command::down},
    {"left", Command::left},    {"pad_left", Command::left},    {"pad_stick_left", Command::left},
    {"right", Command::right},  {"pad_right", Command::right},  {"pad_stick_right", Command::right},
    {"enter", Command::choose}, {"space", Command::choose},     {"keypad_enter", Command::choose},
    {"pad_a", Command::choose}, {"pad_start", Command::choose}, {"tab", Command::down},
    {"escape", Command::back},  {"pad_b", Command::back},       {"mouse_left", Command::click},
}};

}  // namespace

Command Navigator::command_for(const Event& event) {
  using Kind = Event::Kind;
  if (event.control == "mouse_left") dragging_ = event.kind == Kind::press;
  if (event.kind == Kind::pointer) {
    // The first report may be only that the window has opened beneath the pointer, which must not take the focus.
    if (std::exchange(pointer_, event.position).value_or(event.position) == event.position) return Command::none;
    return dragging_ ? Command::drag : Command::point;
  }
  if (event.kind == Kind::scroll) {
    scrolled_ += event.scroll.y;  // a touch pad scrolls in fractions of a step
    if (std::abs(scrolled_) < 1) return Command::none;
    return std::exchange(scrolled_, 0) > 0 ? Command::up : Command::down;
  }
  const auto* key = std::ranges::find(menu_keys, event.control, [](const auto& entry) { return entry.first; });
  if (key == menu_keys.end()) return Command::none;
  const bool repeats = event.kind == Kind::repeat && key->second <= Command::right;
  return event.kind == Kind::press || repeats ? key->second : Command::none;
}

std::string_view Navigator::handle(Command command, vec2 pointer, vec2 view, Screen screen) {
  if (command == Command::none) return {};
  Menu menu(messages_, std::exchange(focus_, -1), view, page_);
  menu.command_ = command;
  menu.pointer_ = (pointer - menu.middle_) / menu.scale_;
  menu.focus_step_ = command == Command::up ? -1 : command == Command::down ? 1 : 0;
  screen(menu);
  const bool refocused = focus_ >= 0;  // the screen has led to another
  if (!refocused) focus_ = (menu.focus_ + menu.focus_step_ + menu.items_) % std::max(1, menu.items_);
  return menu.focus_step_ != 0 && menu.items_ > 1 ? "menu_move" : menu.sound_;
}

void Navigator::draw(Canvas& canvas, Screen screen) const {
  Menu menu(messages_, focus_, canvas.view().size(), page_);
  menu.canvas_ = &canvas;
  canvas.hud(Canvas::last_layer);
  canvas.filter(Filter::linear);
  canvas.snap(false);
  screen(menu);
}

}  // namespace salvo
