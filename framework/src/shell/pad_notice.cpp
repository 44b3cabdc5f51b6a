#include "shell/pad_notice.hpp"

#include <salvo/draw/canvas.hpp>
#include <salvo/sim/time.hpp>

#include "shell/painter.hpp"

namespace salvo {

void PadNotice::handle(const Event& event) {
  if (event.kind != Event::Kind::pad_unknown) return;
  pad_ = event.device;
  ticks_left_ = 8 * ticks_per_second;
}

void PadNotice::draw(Canvas& canvas, const UiTheme& theme) {
  const Gamepad* pad = devices_.pad(pad_);
  if (ticks_left_ == 0 || pad == nullptr || pad->mapped) return;
  ui_.model().build(canvas.view().size(), [&] {
    ui_.page("", {.anchor = {0.5F, 0}});
    ui_.panel({.width = 460, .gap = 2}, [&] {
      ui_.text(tr("menu.pad_unknown", pad->name), {.size = 16, .bold = true, .tone = UiTone::accent});
      ui_.text(tr("menu.pad_help"), {.size = 15});
    });
  });
  paint(ui_.model(), canvas, theme, 0);
}

}  // namespace salvo
