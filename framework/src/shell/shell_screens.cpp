// The title, pause, game-over and controls screens, on a page of 480 x 600.
#include <algorithm>
#include <array>

#include "platform/controls.hpp"
#include "shell/shell.hpp"
#include "shell/stock_messages.hpp"

namespace salvo {
namespace {

using namespace menu_colors;

constexpr std::array<std::string_view, 4> directions{"up", "left", "down", "right"};
constexpr float button_pitch = 52;
constexpr float hint_pitch = 30;
constexpr std::size_t most_hints = 6;  // the rest are on the controls screen
constexpr std::size_t scores_shown = 5;
constexpr int controls_shown = 10;

constexpr TextStyle caption{.size = 17, .color = cream, .align = align::center, .outline = 2, .outline_color = ink};

Rect button_at(float y) { return Rect::around({0, y}, {220, 38}); }

float hints_height(std::size_t rows, const Messages& messages) {
  return static_cast<float>(rows) * hint_pitch + (messages.has("hint") ? 42 : 18);
}

// From the right-hand end leftwards, leaving out the last ones when there is no room.
void keycaps(Menu& menu, vec2 right, std::span<const std::string> labels, float room) {
  std::size_t count = 0;
  while (count < labels.size() && (room -= menu.keycap_width(labels[count]) + 5) > 0) ++count;
  while (count-- > 0) right.x -= (labels[count].empty() ? 6 : menu.keycap(right, labels[count])) + 5;
}

}  // namespace

std::string Shell::label(std::string_view control) const {
  if (device_of(control) == Device::pad) {
    const std::size_t cut = control.rfind('_');
    const std::string_view last = control.substr(cut + 1);
    if (std::ranges::count(directions, last) == 0) return display_name(messages(), "key", control);
    return display_name(messages(), "key", control.substr(0, cut)) + ' ' + display_name(messages(), "key", last);
  }
  const std::string_view printed = options_.headless ? "" : printed_on(control);
  return display_name(messages(), "key", printed.empty() || printed == " " ? control : printed);
}

std::vector<std::string> Shell::labels(std::string_view action) const {
  std::vector<std::string> names;
  for (const std::string_view control : bindings_.find(action)->controls) {
    if ((device_of(control) == Device::pad) == devices_.using_pad()) names.push_back(label(control));
  }
  return names;
}

// The four directions make one row: first each one's first key, then each one's second.
std::vector<Shell::Hint> Shell::hints() const {
  std::vector<Hint> rows;
  if (options_.replaying) return rows;
  const bool moves = std::ranges::all_of(directions, [&](std::string_view way) { return bindings_.find(way); });
  if (moves) {
    std::array<std::vector<std::string>, 4> keys;
    std::ranges::transform(directions, keys.begin(), [&](std::string_view way) { return labels(way); });
    Hint& move = rows.emplace_back(std::string(messages()("menu.move")));
    const std::size_t sets = std::ranges::min(keys, {}, &std::vector<std::string>::size).size();
    for (std::size_t set = 0; set < sets; ++set) {
      if (set > 0) move.keys.emplace_back();
      // "Stick ↑" and its fellows are "Stick".
      const std::string stem = keys[0][set].substr(0, keys[0][set].rfind(' '));
      if (devices_.using_pad() &&
          std::ranges::all_of(keys, [&](auto& way) { return way[set].starts_with(stem + ' '); })) {
        move.keys.push_back(stem);
        continue;
      }
      for (const auto& way : keys) move.keys.push_back(way[set]);
    }
  }
  for (const Bindings::Binding& binding : bindings_.all()) {
    const std::string& action = binding.action;
    if (action == "confirm" || action == "restart" || (moves && std::ranges::count(directions, action) > 0)) continue;
    if (rows.size() == most_hints) rows.pop_back();
    rows.push_back({display_name(messages(), "action", action), labels(action)});
  }
  return rows;
}

void Shell::hints_panel(Menu& menu, std::span<const Hint> rows, float top) {
  const Rect panel{-195, top, 390, hints_height(rows.size(), messages())};
  menu.panel(panel);
  float y = top + 9 + hint_pitch / 2;
  for (const Hint& row : rows) {
    menu.text({panel.x + 18, y}, row.action, {.size = 16, .color = steel, .align = align::left}, 100);
    keycaps(menu, {panel.max().x - 18, y}, row.keys, 270);
    y += hint_pitch;
  }
  if (!messages().has("hint")) return;
  menu.text({0, y - 2}, messages()("hint"), {.size = 14, .color = steel, .align = align::center}, panel.width - 36);
}

Shell::Request Shell::screen(Menu& menu) {
  if (page_ == Page::controls) {
    controls_screen(menu);
  } else if (page_ == Page::options) {
    const Options::Result result = preferences_.screen(menu, true);
    if (result == Options::Result::back) open(Page::phase, return_focus_);
    if (result == Options::Result::controls) open(Page::controls);
  } else {
    return phase() == Phase::title    ? title_screen(menu)
           : phase() == Phase::paused ? pause_screen(menu)
                                      : over_screen(menu);
  }
  return Request::none;
}

void Shell::common_buttons(Menu& menu, float y) {
  if (menu.button(button_at(y), messages()("menu.options"))) {
    return_focus_ = menu.focus();
    open(Page::options);
  }
  if (menu.button(button_at(y + button_pitch), messages()(options_.from_launcher ? "menu.games" : "menu.quit"))) {
    leaving_ = true;
  }
}

Shell::Request Shell::title_screen(Menu& menu) {
  const Messages& say = messages();
  const std::vector<Hint> rows = hints();
  const float height = 342 + hints_height(rows.size(), messages());
  const float emblem = has_emblem_ ? std::min(110.0F, 590 - height) : 0;
  const float top = (emblem - height) / 2;
  menu.shade(0.32F);
  const auto age = static_cast<std::uint32_t>(tick_.value_or(0));
  const float bob = 3 * sin_degrees(static_cast<float>(age % 120) * 3);
  if (has_emblem_) menu.sprite("emblem", {-220, top - emblem + bob, 440, emblem}, age);
  menu.heading({0, top + 40}, say.has("title") ? say("title").view() : session_.rules().title, 72);
  if (say.has("tagline")) menu.text({0, top + 104}, say("tagline"), caption);

  std::string facts = options_.preset == "default" ? "" : display_name(say, "preset", options_.preset);
  if (const std::vector<HighScore>& best = scores_.table().best; !best.empty()) {
    facts.append(facts.empty() ? "" : "  ·  ").append(say("menu.best", best.front().score));
  }
  TextStyle style = caption;
  style.color = cyan;
  style.bold = true;
  menu.text({0, top + 132}, facts, style);
  if (options_.replaying) return Request::none;

  const bool play = menu.button(button_at(top + 180), say("menu.play"));
  common_buttons(menu, top + 180 + button_pitch);
  hints_panel(menu, rows, top + 330);
  if (menu.back()) leaving_ = true;
  return play ? Request::start : Request::none;
}

Shell::Request Shell::pause_screen(Menu& menu) {
  const std::vector<Hint> rows = hints();
  const float top = -(302 + hints_height(rows.size(), messages())) / 2 - 12;
  menu.shade(0.62F);
  menu.heading({0, top + 30}, messages()("menu.paused"), 52);
  if (options_.replaying) return Request::none;

  const bool resume = menu.button(button_at(top + 100), messages()("menu.resume"));
  const bool restart = menu.button(button_at(top + 100 + button_pitch), messages()("menu.restart"));
  common_buttons(menu, top + 100 + 2 * button_pitch);
  hints_panel(menu, rows, top + 302);
  return resume || menu.back() ? Request::resume : restart ? Request::restart : Request::none;
}

Shell::Request Shell::over_screen(Menu& menu) {
  constexpr int delay = 20;  // ticks, in which the player sees what happened
  const float shown = options_.headless ? 1 : std::min(1.0F, static_cast<float>(ticks_in_phase_) / delay);
  menu.shade(0.62F * shown * shown);
  if (menu.drawing() && shown < 1) return Request::none;

  const Messages& say = messages();
  const std::size_t rows = std::min(scores_shown, scores_.table().best.size());
  const float height = 108 + (rows > 0 ? 26 * static_cast<float>(rows) + 10 : 0);
  const Rect panel = Rect::around({0, -48}, {320, height});
  menu.heading({0, panel.y - 46}, say("menu.over"), 52);
  menu.panel(panel);
  menu.text({0, panel.y + 44}, std::to_string(session_.score()),
            {.size = 48, .color = cream, .align = align::center, .bold = true}, 290);
  const bool record = scores_.table().newest == 0;
  const std::string note = scores_.outcome() == ScoreKeeper::Outcome::unranked  ? std::string(say("menu.unranked"))
                           : scores_.outcome() == ScoreKeeper::Outcome::unsaved ? std::string(say("menu.unsaved"))
                           : record                                             ? std::string(say("menu.record"))
                                                                                : std::string(say("menu.score"));
  menu.text({0, panel.y + 86}, note, {.color = record ? gold : steel, .align = align::center, .bold = record}, 290);
  score_table(menu, {panel.x + 16, panel.y + 106, panel.width - 32, 26});
  if (options_.replaying) return Request::none;

  const bool again = menu.button(button_at(panel.max().y + 42), say("menu.again"));
  common_buttons(menu, panel.max().y + 42 + button_pitch);
  if (menu.back()) leaving_ = true;
  return again ? Request::start : Request::none;
}

// The last row gives way to the newest score when that is lower down.
void Shell::score_table(Menu& menu, Rect row) {
  const HighScores& table = scores_.table();
  for (std::size_t line = 0; line < std::min(scores_shown, table.best.size()); ++line, row.y += row.height) {
    const bool yields = line == scores_shown - 1 && table.newest > line && table.newest < table.best.size();
    const std::size_t place = yields ? table.newest : line;
    const bool newest = place == table.newest;
    if (newest || line % 2 == 0) menu.box(row, newest ? gold.faded(0.18F) : ink.faded(0.5F), {.radius = 6});
    const float y = row.center().y;
    const TextStyle small{.size = 14, .color = newest ? gold : steel, .align = align::right};
    menu.text({row.x + 30, y}, std::to_string(place + 1), small);
    menu.text({row.x + 165, y}, std::to_string(table.best[place].score),
              {.color = newest ? gold : cream, .align = align::right, .bold = true}, 125);
    menu.text({row.max().x - 12, y}, table.best[place].date, small, 100);
  }
}

void Shell::controls_screen(Menu& menu) {
  const Messages& say = messages();
  const auto count = static_cast<int>(bindings_.all().size());
  const int shown = std::min(count, controls_shown);
  if (menu.focus() < count) first_row_ = std::clamp(first_row_, menu.focus() - shown + 1, menu.focus());
  const Rect panel = Rect::around({0, 26}, {440, 38 * static_cast<float>(shown) + 116});
  menu.shade(0.72F);
  menu.heading({0, panel.y - 36}, say("menu.controls"), 42);
  menu.panel(panel);

  const std::string note =
      capturing_ ? std::string(say("menu.press", display_name(say, "action", bindings_.all()[*capturing_].action)))
                 : std::string(say(bindings_unsaved_ ? "menu.unsaved" : "menu.change"));
  menu.text({0, panel.y + 24}, note, {.size = 15, .color = capturing_ ? gold : steel, .align = align::center}, 410);
  for (int index = 0; index < count; ++index) {
    const std::string& action = bindings_.all()[index].action;
    const bool in_sight = index >= first_row_ && index < first_row_ + shown;
    const Rect row{panel.x + 14, panel.y + 46 + 38 * static_cast<float>(index - first_row_), in_sight ? 412.0F : 0, 34};
    if (menu.row(row, display_name(say, "action", action)).chosen) capturing_ = index;
    if (!in_sight) continue;
    const vec2 right{row.max().x - 12, row.center().y};
    const std::vector<std::string> keys = capturing_ == index ? std::vector<std::string>{"…"} : labels(action);
    keycaps(menu, right, keys, 250);
    if (keys.empty()) menu.text(right, say("menu.unbound"), {.size = 14, .color = steel, .align = align::right});
  }
  if (count > shown) {
    const float unit = 38 * static_cast<float>(shown) / static_cast<float>(count);
    menu.box({panel.max().x - 10, panel.y + 46 + unit * static_cast<float>(first_row_), 4, unit * controls_shown - 4},
             steel.faded(0.5F), {.radius = 2});
  }
  if (menu.button(Rect::around({-92, panel.max().y - 37}, {164, 36}), say("menu.reset"))) {
    bindings_.reset();
    save_bindings();
  }
  if (menu.button(Rect::around({92, panel.max().y - 37}, {164, 36}), say("menu.back")) || menu.back()) {
    open(Page::options, 4);
  }
}

}  // namespace salvo
