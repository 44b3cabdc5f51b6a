#include "ui/menu.hpp"

#include <algorithm>
#include <cmath>
#include <salvo/draw/canvas.hpp>

namespace salvo {
namespace {

using namespace menu_colors;

constexpr float label_size = 19;
constexpr float padding = 16;
constexpr float value_width = 170;
constexpr TextStyle keycap_text{.size = 13, .color = ink, .align = align::center, .bold = true};

Rect lowered(Rect area, float by) { return {area.x, area.y + by, area.width, area.height}; }

// The right-hand part of a row, or all of one with no label.
Rect value_area(Rect row, std::string_view label) {
  const float width = label.empty() ? row.width - 2 * padding : value_width;
  return {row.max().x - padding - width, row.y, width, row.height};
}

}  // namespace

Menu::Menu(const Messages& messages, int focus, vec2 view, vec2 page)
    : messages_(&messages), middle_(view * 0.5F), scale_(std::min(view.x / page.x, view.y / page.y)), focus_(focus) {}

bool Menu::pointing_at(Rect area) const {
  return (command_ == Command::point || command_ == Command::click) && area.width > 0 && area.contains(pointer_);
}

Menu::Item Menu::item(Rect area) {
  const int index = items_++;
  if (pointing_at(area) && focus_ != index) {
    focus_ = index;
    sound_ = "menu_move";
  }
  if (focus_ != index) return {};
  const bool chosen = command_ == Command::choose || (command_ == Command::click && pointing_at(area));
  const int step = command_ == Command::left ? -1 : command_ == Command::right ? 1 : 0;
  if (chosen) sound_ = "menu_choose";
  if (step != 0) sound_ = "menu_move";
  return {.focused = true, .chosen = chosen, .step = step};
}

void Menu::plate(Rect area, bool focused) {
  box(area, focused ? slate : ink.faded(0.55F), {.radius = 9});
  if (focused) box(area, gold, {.outline = 2, .radius = 9});
}

Menu::Item Menu::row(Rect area, std::string_view label) {
  const Item state = item(area);
  if (area.width <= 0) return state;
  plate(area, state.focused);
  text({area.x + padding, area.center().y}, label,
       {.size = std::min(label_size, area.height * 0.47F), .color = state.focused ? gold : cream, .align = align::left},
       area.width * 0.4F);
  return state;
}

bool Menu::button(Rect area, std::string_view label) {
  const Item state = item(area);
  focus_step_ += state.step;
  const Rect face = state.focused ? area.grown(1.5F) : area;
  box(Rect{face.x, face.y, face.width, face.height + 4}.grown(2), ink, {.radius = 13});
  box(lowered(face, 4), state.focused ? amber : dusk, {.radius = 11});
  box(face, state.focused ? gold : slate, {.radius = 11});
  text(area.center(), label,
       {.size = label_size, .color = state.focused ? ink : cream, .align = align::center, .bold = true},
       area.width - padding);
  return state.chosen;
}

Menu::Item Menu::option(Rect area, std::string_view label, std::string_view value) {
  Item state = row(area, label);
  const Rect at = value_area(area, label);
  if (state.chosen && command_ == Command::click) {
    state.chosen = false;
    state.step = std::abs(pointer_.x - at.x) < at.width / 4 ? -1 : 1;
  }
  const TextStyle arrow{.size = 22, .color = state.focused ? gold : steel, .align = align::center, .bold = true};
  text({at.x + 4, at.center().y - 2}, "‹", arrow);
  text({at.max().x - 4, at.center().y - 2}, "›", arrow);
  text(at.center(), value, {.size = 16, .color = cream, .align = align::center, .bold = true}, at.width - 28);
  return state;
}

bool Menu::slider(Rect area, std::string_view label, int& percent) {
  const Item state = row(area, label);
  const Rect at = value_area(area, label);
  int wanted = percent + 10 * state.step;
  const bool held = command_ == Command::click || command_ == Command::drag;
  if (state.focused && held && at.grown(padding).contains(pointer_)) {
    wanted = 10 * static_cast<int>(std::ceil(10 * (pointer_.x - at.x) / at.width));
  }
  const int before = std::exchange(percent, std::clamp(wanted, 0, 100));
  if (percent != before) sound_ = "menu_move";
  for (int notch = 0; notch < 10; ++notch) {
    const auto place = static_cast<float>(notch);
    const Color color = notch * 10 < percent ? (state.focused ? gold : cyan) : steel.faded(0.2F);
    const float height = 9 + 1.5F * place;
    box({at.x + place * at.width / 10 + 2, at.center().y + 11 - height, at.width / 10 - 4, height}, color,
        {.radius = 2.5F});
  }
  return percent != before;
}

bool Menu::back() {
  if (command_ != Command::back) return false;
  sound_ = "menu_back";
  return true;
}

Rect Menu::placed(Rect area) const { return Rect::around(middle_ + area.center() * scale_, area.size() * scale_); }

void Menu::shade(float opacity) {
  if (drawing()) canvas_->rect(canvas_->view(), night.faded(opacity));
}

void Menu::box(Rect area, Color color, const ShapeStyle& style) {
  if (!drawing()) return;
  canvas_->rect(placed(area), color, {style.outline * scale_, style.radius * scale_, style.rotation, style.additive});
}

void Menu::panel(Rect area) {
  box(area.grown(2), ink, {.outline = 3, .radius = 18});
  box(area, dusk.faded(0.95F), {.radius = 16});
  box(area, steel.faded(0.22F), {.outline = 1.5F, .radius = 16});
}

void Menu::picture(Picture source, Rect area) {
  if (drawing()) canvas_->picture(source, placed(area));
}

void Menu::sprite(std::string_view clip, Rect area, std::uint32_t age) {
  if (!drawing()) return;
  const vec2 fit = placed(area).size() / canvas_->size(clip);
  canvas_->frame(canvas_->art().frame(canvas_->clip(clip), age), placed(area).center(),
                 {.scale = std::min(fit.x, fit.y), .pivot = vec2(0.5F)});
}

void Menu::text(vec2 position, std::string_view utf8, TextStyle style, float widest) {
  if (!drawing() || utf8.empty()) return;
  const float scale = scale_ * std::min(1.0F, widest / canvas_->measure(utf8, style).x);
  style.size *= scale;
  style.outline *= scale;
  style.wrap *= scale;
  canvas_->text(middle_ + position * scale_, utf8, style);
}

void Menu::heading(vec2 position, std::string_view utf8, float size) {
  TextStyle style{.size = size, .color = amber, .align = align::center, .bold = true, .outline = size / 14};
  style.outline_color = ink;
  text(position + vec2(0, size / 20), utf8, style);
  text(position, utf8, style);
  style.outline = 0;
  text(position + vec2(0, size / 26), utf8, style);
  style.color = gold;
  text(position, utf8, style);
}

float Menu::keycap_width(std::string_view label) const {
  return drawing() ? std::max(22.0F, canvas_->measure(label, keycap_text).x + 12) : 0;
}

float Menu::keycap(vec2 right, std::string_view label) {
  const float width = keycap_width(label);
  const Rect face{right.x - width, right.y - 11.5F, width, 20};
  box(lowered(face, 3), Color::rgb(0x707aa4), {.radius = 5});
  box(face, Color::rgb(0xe8e8f2), {.radius = 5});
  text(face.center(), label, keycap_text);
  return width;
}

}  // namespace salvo
