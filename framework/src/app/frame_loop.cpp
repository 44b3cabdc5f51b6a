#include "app/frame_loop.hpp"

#include <algorithm>
#include <salvo/core/profile.hpp>

namespace salvo {

void FrameLoop::run() {
  constexpr Time wait_while_hidden = std::chrono::milliseconds(100);
  Pacer pacer;
  Time due = now();
  while (!over()) {
    poll(visible() ? Time(0) : wait_while_hidden);
    {
      const Zone zone("frame");
      const Pacer::Step step = pacer.advance(now(), speed());
      update(step);
      if (!over() && visible()) draw(step);
    }
    const Time ended = now();
    due = std::clamp(due + shortest_frame(), ended, ended + shortest_frame());
    if (due > ended) sleep(due - ended);
  }
}

}  // namespace salvo
