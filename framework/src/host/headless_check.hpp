#pragma once

#include <salvo/draw/canvas.hpp>
#include <salvo/host/playable.hpp>

#include "host/name_check.hpp"
#include "host/playthrough.hpp"

namespace salvo {

// Makes a headless run fail on a clip, sound or message that a window would not find. It checks every preset at the
// start and the state after every tick, and calls the game's `draw` on a canvas that only looks names up.
//
// A replay only gets warnings, since art and sound never change how it plays.
class HeadlessCheck {
 public:
  explicit HeadlessCheck(const Playthrough& run);

  void after_tick();

 private:
  void draw();
  void report(const std::string& fault) const;

  const Playable& game_;
  const Playthrough& run_;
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
