// Live code: when the program is rebuilt, it saves its run, lets the new build try that headless, and then becomes it.
#pragma once

#include <optional>

#include "devtools/panel_memory.hpp"
#include "host/playthrough.hpp"
#include "host/tools.hpp"

namespace salvo {

// All that one build tells the next.
struct Handover {
  Rebuilt where;
  std::string run;     // the bytes of a SavedRun
  std::string tuning;  // JSON of the settings that differ from what the flags give
  bool overlay = false, paused = false;
  float speed = 1;
  PanelMemory panels;

  void fields(auto& f) {
    f("game", where.game);
    f("preset", where.preset);
    f("position", where.window.position);
    f("size", where.window.size);
    f("fullscreen", where.window.fullscreen);
    f("run", run);
    f("tuning", tuning);
    f("overlay", overlay);
    f("paused", paused);
    f("speed", speed);
    f("panels", panels);
  }
};

// In the old build.
class RebuildWatch {
 public:
  bool rebuilt(double seconds);  // each frame

 private:
  double since_look_ = 0;
};
// Adds the run to `handover`. It returns if the new file is not ready yet, and throws an Error if the new build fails.
void hand_over(Playthrough& playthrough, Handover handover);

// In the new build. The first is Tools::after_rebuild.
std::optional<Rebuilt> after_rebuild(std::span<const Playable> games, PlayOptions& options);
std::optional<Handover> carry_on(Playthrough& playthrough);  // puts the run into it, if one has been handed over

}  // namespace salvo
