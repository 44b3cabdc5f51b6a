#pragma once

#include <algorithm>
#include <salvo/shell/theme.hpp>
#include <salvo/ui/ui.hpp>

#include "input/devices.hpp"

namespace salvo {

class Canvas;

// Names a gamepad that has no mapping, and says what to do, for some seconds after it is plugged in or pressed.
class PadNotice {
 public:
  explicit PadNotice(const Devices& devices) : devices_(devices) {}

  void handle(const Event& event);
  void tick() { ticks_left_ = std::max(ticks_left_ - 1, 0); }
  void dismiss() { ticks_left_ = 0; }
  void draw(Canvas& canvas, const UiTheme& theme);

 private:
  const Devices& devices_;
  Ui ui_;
  int pad_ = 0;
  int ticks_left_ = 0;
};

}  // namespace salvo
