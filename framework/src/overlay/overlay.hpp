#pragma once

#include <map>
#include <salvo/gl/renderer.hpp>
#include <salvo/platform/events.hpp>
#include <salvo/runtime/timeline.hpp>

#include "overlay/inspector.hpp"
#include "overlay/pools_panel.hpp"
#include "overlay/profiler_panel.hpp"
#include "overlay/time_panel.hpp"
#include "overlay/tuning_panel.hpp"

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
  Overlay(Timeline& timeline, const OverlayOptions& options);

  bool open() const { return open_; }
  void set_open(bool on);
  bool visible() const { return open_ || shows_time(); }
  void handle(const Event& event);

  void show(const gl::FrameStats& stats, const gl::Driver& driver);  // within a Dear ImGui frame
  PixelRect field(ivec2 pixels) const;                               // what the panels leave to the game

  // What is wrong with one source, such as the art, until it is called again with no lines. New lines also go to
  // standard error.
  void report(const std::string& source, std::span<const std::string> lines);

  TimeControl time;
  TuningPanel tuning;
  ProfilerPanel profiler;
  Inspector inspector;

 private:
  bool shows_time() const { return options_.time_bar || time.paused || time.speed != 1; }
  void show_problems();
  void show_left_side();
  void show_right_side(const gl::FrameStats& stats, const gl::Driver& driver);
  float show_bottom(Rect room);

  Timeline& timeline_;
  OverlayOptions options_;
  PoolsPanel pools_;
  std::map<std::string, std::vector<std::string>> problems_;
  bool open_ = false;
  Rect field_{0, 0, 1, 1};  // in fractions of the picture
};

}  // namespace salvo
