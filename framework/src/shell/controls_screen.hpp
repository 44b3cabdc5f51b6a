#pragma once

#include <optional>
#include <salvo/ui/ui.hpp>

#include "audio/sounds.hpp"
#include "shell/key_names.hpp"

namespace salvo {

// The page on which the player changes a game's keys and buttons.
class ControlsScreen {
 public:
  ControlsScreen(std::string game, Players& players, KeyNames& names, Sounds& sounds)
      : game_(std::move(game)), players_(players), names_(names), sounds_(sounds) {}

  bool show(Ui& ui);                                         // true when the player goes back
  bool capturing() const { return capturing_.has_value(); }  // the next press belongs to `capture`
  void capture(std::string_view control);
  void cancel() { capturing_.reset(); }

 private:
  void save();

  std::string game_;
  Players& players_;
  KeyNames& names_;
  Sounds& sounds_;
  std::optional<std::size_t> capturing_;  // the action that waits for its new key
  bool unsaved_ = false;
};

}  // namespace salvo
