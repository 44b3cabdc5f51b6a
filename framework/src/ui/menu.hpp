// Menus in the look of the screens that every game has. Games never see these: they are for tools such as the launcher.
//
// A screen is a function of a Menu. It is called once for each thing that the player does, and once a frame to draw,
// so its layout is written once. Positions are from the middle of the view, in the units of the Navigator's page.
#pragma once

#include <salvo/assets/messages.hpp>
#include <salvo/draw/styles.hpp>
#include <string_view>

namespace salvo {

class Canvas;

namespace menu_colors {
inline constexpr Color night = Color::rgb(0x0e0c22), ink = Color::rgb(0x181430), dusk = Color::rgb(0x232244);
inline constexpr Color slate = Color::rgb(0x383a62), steel = Color::rgb(0xb4bedc), cream = Color::rgb(0xfff6e0);
inline constexpr Color gold = Color::rgb(0xffd23f), amber = Color::rgb(0xdb8e26), cyan = Color::rgb(0x52dcff);
}  // namespace menu_colors

class Menu {
 public:
  enum class Command { none, up, down, left, right, choose, back, point, click, drag };

  struct Item {
    bool focused = false;
    bool chosen = false;
    int step = 0;  // -1 for left, 1 for right
  };

  // Things to choose. Up and down move the focus through them in the order of these calls.
  Item item(Rect area);  // draws nothing; one with no area is out of the pointer's reach
  Item row(Rect area, std::string_view label);
  bool button(Rect area, std::string_view label);
  Item option(Rect area, std::string_view label, std::string_view value);  // a click is a step
  bool slider(Rect area, std::string_view label, int& percent);            // true when it changed
  bool back();
  bool pointing_at(Rect area) const;  // the pointer has just moved or clicked inside
  int focus() const { return focus_; }

  // Things to look at.
  void shade(float opacity);  // over the whole view
  void box(Rect area, Color color, const ShapeStyle& style = {});
  void panel(Rect area);
  void picture(Picture source, Rect area);
  void sprite(std::string_view clip, Rect area, std::uint32_t age);  // as large as fits; `age` is in ticks
  void text(vec2 position, std::string_view utf8, TextStyle style, float widest = 440);  // shrinks to fit
  void heading(vec2 position, std::string_view utf8, float size);
  float keycap(vec2 right, std::string_view label);  // returns its width
  float keycap_width(std::string_view label) const;
  bool drawing() const { return canvas_ != nullptr; }

  const Messages& messages() const { return *messages_; }

 private:
  friend class Navigator;
  Menu(const Messages& messages, int focus, vec2 view, vec2 page);

  Rect placed(Rect area) const;
  void plate(Rect area, bool focused);

  const Messages* messages_;
  Canvas* canvas_ = nullptr;
  vec2 middle_;
  float scale_;
  Command command_ = Command::none;
  vec2 pointer_{0};
  int focus_;
  int items_ = 0;
  int focus_step_ = 0;
  std::string_view sound_;
};

}  // namespace salvo
