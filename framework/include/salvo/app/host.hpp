// The main loop. A Host has a window or a headless context, the renderer and Dear ImGui; a Scene is what it shows.
// Games never see these: they are for tools such as the viewer and the launcher.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <salvo/gl/renderer.hpp>
#include <salvo/platform/window.hpp>
#include <span>
#include <string>
#include <string_view>

namespace salvo {

struct HostOptions {
  WindowOptions window;   // its size is also the size of a headless picture
  bool headless = false;  // no window: show frames with Host::show
};

struct Frame {
  double seconds = 0;             // since the last frame
  int ticks = 0;                  // how many 60 Hz ticks are due, 0 to 15
  float alpha = 1;                // how far the next tick has come, from 0 to 1
  std::span<const Event> events;  // in view units; presses that Dear ImGui took are left out, releases never
};

class Scene {
 public:
  virtual ~Scene() = default;

  virtual Art& art() = 0;
  virtual vec2 view(ivec2 pixels) const = 0;  // the size of what it draws, which is fitted into the picture
  virtual void update(const Frame& frame) = 0;
  virtual void draw(Canvas& canvas) = 0;  // the canvas is fresh; not called while the window is minimised
  virtual bool has_panels() const { return false; }
  virtual void panels() {}  // Dear ImGui calls, made before `draw`
  virtual bool done() const { return false; }

  virtual void describe(FrameInfo& /*info*/) const {}  // sets what else the canvas should know: clock, messages, area
  virtual std::filesystem::path folder() const { return {}; }  // of its shaders and font files
  virtual double speed() const { return 1; }                   // scales how many ticks are due

 private:
  friend class Host;
  std::optional<Canvas> canvas_;
};

class Host {
 public:
  explicit Host(const HostOptions& options = {});
  ~Host();

  // Shows frames until the scene is done or the window is closed. A scene's `update` may run another scene.
  void run(Scene& scene);
  void show(Scene& scene);         // draws one frame, with no `update`
  Image screenshot(Scene& scene);  // the same, and gives the picture
  bool closing() const;

  gl::Renderer& renderer();
  const gl::FrameStats& stats() const;  // of the last frame
  Window* window();                     // null when headless
  ivec2 pixels() const;
  float scale() const;                    // 2 on a typical HiDPI screen
  bool held(std::string_view key) const;  // as the scene's events have told it

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace salvo
