#pragma once

#include <salvo/app/host.hpp>
#include <salvo/assets/file_watch.hpp>
#include <salvo/core/error.hpp>

#include "app/game_run.hpp"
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
  bool done() const override { return run_.done() || shell_.leaving(); }

  void update(const Frame& frame) override;
  void describe(FrameInfo& info) const override;
  void panels() override { overlay_.show(host_.stats(), host_.renderer().driver()); }
  void draw(Canvas& canvas) override;

  void profile();  // takes in the frames that have ended

 private:
  void listen(std::span<const Event> events);
  void reload();
  void reload_config();
  void seek();
  void run_ticks(int due);
  bool tick(bool recorded);
  void recover(const Error& error);

  Host& host_;
  const Playable& game_;
  GameRun& run_;
  Timeline& timeline_;
  std::filesystem::path folder_;
  Art art_;
  Shell shell_;
  Overlay overlay_;
  FileWatch config_;
  double since_reload_ = 0;  // seconds
  float shake_ = 0;
  std::optional<Error> draw_error_;
};

}  // namespace salvo
