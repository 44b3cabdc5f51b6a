#pragma once

#include <salvo/app/host.hpp>
#include <salvo/core/error.hpp>

#include "app/config_watch.hpp"
#include "app/game_run.hpp"
#include "app/name_check.hpp"
#include "app/shell.hpp"
#include "overlay/overlay.hpp"

namespace salvo {

// A game or a replay on show: its picture, the player's screens and the overlay.
class GameScene final : public Scene {
 public:
  GameScene(Host& host, const Playable& game, GameRun& run, bool from_launcher);
  ~GameScene() override;

  Art& art() override { return art_; }
  vec2 view(ivec2) const override { return timeline_.session().view(); }
  std::filesystem::path folder() const override { return folder_; }
  double speed() const override { return overlay_.time.paused ? 0 : overlay_.time.speed; }
  bool has_panels() const override { return overlay_.visible(); }
  bool done() const override { return run_.done() || shell_.leaving() || out_of_time(); }

  void update(const Frame& frame) override;
  void describe(FrameInfo& info) const override;
  void panels() override { overlay_.show(host_.stats(), host_.renderer().driver()); }
  void draw(Canvas& canvas) override;

  void profile();                                                         // takes in the frames that have ended
  const std::optional<std::string>& failure() const { return failure_; }  // that has stopped the game, and still stands

 private:
  void listen(std::span<const Event> events);
  void reload();
  void follow_config(double seconds);
  void follow_settings();
  void report_asset(const std::string& fault);
  void seek();
  void run_ticks(int due);
  bool tick(bool recorded);
  bool stop_for(const std::exception& error);
  bool out_of_time() const;

  Host& host_;
  const Playable& game_;
  GameRun& run_;
  Timeline& timeline_;
  std::filesystem::path folder_;
  Art art_;
  Shell shell_;
  Overlay overlay_;
  ConfigWatch config_;
  NameCheck names_;
  std::vector<std::string> asset_faults_;
  std::function<ClipId(std::string_view)> find_clip_;  // which gives a stand-in for an unknown one
  std::uint64_t settings_revision_ = 0;                // the last that was followed
  double since_reload_ = 0;                            // seconds
  float shake_ = 0;
  std::optional<std::string> failure_;
  std::uint64_t failed_at_ = 0;  // the tick
  double seconds_stopped_ = 0;   // by that failure
};

}  // namespace salvo
