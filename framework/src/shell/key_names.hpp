#pragma once

#include <salvo/assets/messages.hpp>
#include <string>
#include <vector>

#include "input/devices.hpp"
#include "input/players.hpp"

namespace salvo {

// What the screens call actions, keys and buttons.
class KeyNames {
 public:
  struct Row {
    std::string action;
    std::string keys;  // for Ui::keycaps
  };
  struct Hints {
    std::vector<Row> sticks;  // four directions each
    std::vector<Row> others;  // all but "confirm" and "restart", which the buttons stand for
  };

  KeyNames(const Players& players, const Devices& devices, const Messages& messages, bool headless)
      : players_(players), devices_(devices), messages_(messages), headless_(headless) {}

  // The action's keys or, for a player on a gamepad, its buttons.
  std::vector<std::string> labels(std::string_view action) const;

  // These are kept, so that a steady frame allocates nothing, until the bindings, device or language may have changed.
  const std::vector<Row>& actions();  // in the order of the bindings
  const Hints& hints();
  void forget() { known_ = false; }

 private:
  std::string label(std::string_view control) const;
  std::string stick_keys(std::span<const std::string, 4> ways) const;
  void look_up();

  const Players& players_;
  const Devices& devices_;
  const Messages& messages_;
  bool headless_;
  bool known_ = false;
  std::vector<Row> actions_;
  Hints hints_;
};

}  // namespace salvo
