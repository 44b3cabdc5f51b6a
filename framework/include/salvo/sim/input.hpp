#pragma once

#include <array>
#include <cstdint>
#include <salvo/core/math.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

inline constexpr int most_players = 4;

// What one player does, as one tick sees it. Replays record exactly this.
// Actions are the game's own names. Asking for one that it has not declared is an Error that names the nearest.
class Input {
 public:
  static constexpr int full = 127;  // a key, a button, or a stick at its rim
  // In a Change, in place of an action: the player joins at level `full`, and leaves at 0.
  static constexpr std::uint8_t presence = 255;

  // Every game has these after its own actions. The keys that work every menu press them while its Ui is open, and the
  // last leads to the title screen.
  static constexpr std::array<std::string_view, 11> ui_actions{"ui.left",      "ui.right",       "ui.up",   "ui.down",
                                                               "ui.click",     "ui.choose",      "ui.back", "ui.next",
                                                               "ui.scroll_up", "ui.scroll_down", "ui.title"};

  // An action reaching a new level: 0 is released, and a stick gives the levels up to `full`.
  struct Change {
    std::uint8_t action = 0;
    std::uint8_t level = 0;
    std::uint8_t player = 0;
    bool operator==(const Change&) const = default;

    void fields(auto& f) {
      f("action", action);
      f("level", level);
      f("player", player);
    }
  };

  // What the player has done while slow motion or a hit-stop holds the game's next tick back.
  struct Backlog {
    std::vector<Change> changes;
    std::vector<std::string> presses;
    bool pointer_moved = false;

    void fields(auto& f) {
      f("changes", changes);
      f("presses", presses);
      f("pointer_moved", pointer_moved);
    }
  };

  Input() = default;
  explicit Input(std::vector<std::string> actions, bool present = true);  // at most 244

  bool held(std::string_view action) const;                                // down now, or tapped within this tick
  bool pressed(std::string_view action) const;                             // went down in this tick
  bool released(std::string_view action) const;                            // came up in this tick
  float axis(std::string_view negative, std::string_view positive) const;  // -1 to 1
  vec2 move() const;  // from "left", "right", "up" and "down"; at most 1 long
  vec2 aim() const;   // the same from "aim_left", "aim_right", "aim_up" and "aim_down": the second stick
  std::span<const std::string_view> presses() const { return presses_; }  // this tick's, in order
  vec2 pointer() const { return pointer_; }                               // in the game's view units
  bool pointer_moved() const { return pointer_moved_; }

  bool present() const { return present_; }  // an absent player holds nothing
  // Since the game's last tick, so none is missed in a pause. In `start`, all who are present have just joined.
  bool joined() const { return present_ && !was_present_; }
  bool left() const { return !present_ && was_present_; }

  // Feeding it: begin_tick, then the changes in the order they happened.
  void begin_tick();
  bool apply(Change change);  // false, and ignored, if it changes nothing or the player is absent
  void set(std::string_view action, int level = full) { apply({index(action), static_cast<std::uint8_t>(level)}); }
  void point(vec2 position);  // rounded to 1/16 of a unit
  void rest(vec2 position);   // the same, for a pointer that is found there and has not moved

  std::span<const std::string> actions() const { return actions_; }  // the game's own, then ui_actions
  std::uint8_t index(std::string_view action) const;
  std::span<const std::uint8_t> levels() const { return levels_; }  // of each of the game's own actions, now
  int level_of(std::size_t action) const {
    return action < levels_.size() ? levels_[action] : ui_levels_[action - levels_.size()];
  }
  std::span<const Change> changes() const { return changes_; }  // this tick's, in order

  // The part that outlasts a tick.
  void fields(auto& f) {
    f("levels", levels_);
    f("pointer", pointer_);
  }

  // A copy's presses would point into the original.
  Input(Input&&) = default;
  Input& operator=(Input&&) = default;

 private:
  friend class Session;

  int level(std::string_view action) const;
  vec2 stick(std::string_view left, std::string_view right, std::string_view up, std::string_view down) const;
  void add_to_backlog();  // what this tick was told
  void take_backlog();    // in front of what this tick was told

  std::vector<std::string> actions_;
  std::vector<std::uint8_t> levels_;
  std::array<std::uint8_t, ui_actions.size()> ui_levels_{};  // apart, so that they are hashed only while one is down
  std::vector<Change> changes_;
  std::vector<std::string_view> presses_;
  vec2 pointer_{0};
  bool pointer_moved_ = false;
  bool present_ = true, was_present_ = true;  // now, and at the game's last tick
  Backlog backlog_;
};

}  // namespace salvo
