#pragma once

#include <salvo/gl/renderer.hpp>

#include "devtools/overlay/inspector.hpp"
#include "devtools/overlay/pools_panel.hpp"
#include "devtools/overlay/profiler_panel.hpp"
#include "devtools/overlay/time_panel.hpp"
#include "devtools/overlay/tuning_panel.hpp"
#include "host/problems.hpp"
#include "runtime/replay/timeline.hpp"

namespace salvo {

struct OverlayOptions {
  bool replay = false;    // it cannot be tuned
  bool time_bar = false;  // shown even while the overlay is closed
  void (*game_panels)(const Session&) = nullptr;
  TuningPanel::CheckOutput check_output;
};

// The panels around the play field: tuning and the inspector on the left, figures on the right, and time below.
class Overlay {
 public:
  Overlay(Timeline& timeline, TimeControl& time, const Problems& problems, const OverlayOptions& options);

  bool open() const { return open_; }
  void set_open(bool on);
  bool visible() const { return open_ || shows_time(); }
  void handle(const Event& event);

  void show(const gl::FrameStats& stats, const gl::Driver& driver);  // within a Dear ImGui frame
  PixelRect field(ivec2 pixels) const;                               // what the panels leave to the game

  TuningPanel tuning;
  ProfilerPanel profiler;
  Inspector inspector;

 private:
  bool shows_time() const { return options_.time_bar || time_.paused || time_.speed != 1; }
  void show_problems();
  void show_left_side();
  void show_right_side(const gl::FrameStats& stats, const gl::Driver& driver);
  float show_bottom(Rect room);

  Timeline& timeline_;
  TimeControl& time_;
  const Problems& problems_;
  OverlayOptions options_;
  PoolsPanel pools_;
  bool open_ = false;
  Rect field_{0, 0, 1, 1};  // in fractions of the picture
};

}  // namespace salvo
