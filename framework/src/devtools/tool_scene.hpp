#pragma once

#include "devtools/config_watch.hpp"
#include "devtools/data_watch.hpp"
#include "devtools/live_code.hpp"
#include "devtools/overlay/overlay.hpp"
#include "host/game_scene.hpp"

namespace salvo {

// A game on show with its author's tools: the overlay, live reloading of art, settings, data and code, and an error
// that only stops time.
class ToolScene final : public GameScene {
 public:
  ToolScene(Host& host, std::unique_ptr<Playthrough> playthrough);
  ~ToolScene() override;

  bool has_panels() const override { return overlay_.visible(); }
  void panels() override;
  bool done() const override { return GameScene::done() || out_of_time(); }

  void update(const FrameTime& time, std::span<const Event> events) override;
  void describe(FrameInfo& info) const override;
  void finish() override;

 private:
  void before_tick() override { overlay_.inspector.before_tick(overlay_.open()); }
  void after_tick() override;
  void draw_game(Canvas& canvas) override;

  void profile();  // takes in the frames that have ended
  void reload();
  void take_handover(Handover handover);
  void follow_rebuild(double seconds);
  void follow_config(double seconds);
  void follow_settings();
  bool stop_for(const std::exception& error);
  bool out_of_time() const;

  Overlay overlay_;
  ConfigWatch config_;
  DataWatch data_;
  RebuildWatch rebuild_;
  PanelMemory panel_memory_;
  bool carried_on_ = false;              // from an earlier build
  std::uint64_t settings_revision_ = 0;  // the last that was followed
  double since_reload_ = 0;              // seconds
  std::optional<std::string> failure_;   // that has stopped the game, and still stands
  std::uint64_t failed_at_ = 0;          // the tick
  double seconds_stopped_ = 0;           // by that failure
};

}  // namespace salvo
