#pragma once

#include <algorithm>
#include <salvo/shell/theme.hpp>
#include <salvo/ui/ui.hpp>

#include "shell/key_names.hpp"

namespace salvo {

class Canvas;

// In a game for several: who has joined with what, and how to join and leave.
class Roster {
 public:
  Roster(const Seats& seats, KeyNames& names) : seats_(seats), names_(names) {}

  // Parts of a screen's panel of controls.
  void add_columns(Ui& ui, std::size_t most_actions);  // one for each player, with their keys
  void add_help(Ui& ui);                               // nothing in a game for one

  // Where no screen has those, as in play, it shows by itself for a moment after each change.
  bool follow();         // says whether anything has changed
  void remind(bool on);  // shows it for a moment, or hides it
  void tick() { ticks_left_ = std::max(ticks_left_ - 1, 0); }
  void draw(Canvas& canvas, const UiTheme& theme, bool playing);  // after the screen

 private:
  UiText device_name(int player) const;
  void add_help(Ui& ui, bool playing) const;

  const Seats& seats_;
  KeyNames& names_;
  Ui ui_;
  int changes_ = 0;
  int ticks_left_ = 0;
  bool on_screen_ = false;
};

}  // namespace salvo
