#pragma once

#include <salvo/shell/theme.hpp>

#include "ui/model.hpp"

namespace salvo {

class Canvas;

// Draws a Ui's page, if it is open, above all else. `age` is in ticks, and animates its icons.
void paint(const UiModel& model, Canvas& canvas, const UiTheme& theme, std::uint32_t age);

}  // namespace salvo
