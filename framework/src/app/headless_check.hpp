#pragma once

#include <salvo/app/playable.hpp>
#include <salvo/draw/canvas.hpp>

#include "app/game_run.hpp"
#include "app/name_check.hpp"

namespace salvo {

// Makes a headless run fail on a clip, sound or message that a window would not find. It checks every preset at the
// start and the state after every tick, and calls the game's `draw` on a canvas that only looks names up.
//
// A replay only gets warnings, since art and sound never change how it plays.
class HeadlessCheck {
 public:
  HeadlessCheck(const Playable& game, const GameRun& run);

  void after_tick();

 private:
  void draw();
  void report(const std::string& fault) const;

  const Playable& game_;
  const GameRun& run_;
  const Session& session_;
  Art art_;
  Messages messages_;
  Canvas canvas_;
  NameCheck names_;
  Phase drawn_phase_ = Phase::title;
  bool draws_ = true;  // until `draw` has failed
  std::vector<std::uint32_t> records_;
};

}  // namespace salvo
