#include <algorithm>
#include <salvo/app/host.hpp>
#include <salvo/core/profile.hpp>
#include <salvo/draw/letterbox.hpp>
#include <salvo/platform/headless.hpp>
#include <thread>

#include "app/frame_loop.hpp"
#include "overlay/gui.hpp"
#include "platform/interruption.hpp"

namespace salvo {
namespace {

FrameInfo describe(const Scene& scene, ivec2 pixels, float alpha) {
  FrameInfo info{.view = scene.view(pixels), .alpha = alpha, .area = PixelRect{0, 0, pixels.x, pixels.y}};
  scene.describe(info);
  return info;
}

}  // namespace

struct Host::Parts {
  class Loop;

  explicit Parts(const HostOptions& given)
      : options(given),
        window(given.headless ? nullptr : std::make_unique<Window>(given.window)),
        context(given.headless ? std::make_unique<HeadlessContext>() : nullptr),
        renderer(given.headless ? HeadlessContext::loader() : Window::loader(), {.prepare_programs = !given.headless}) {
    if (given.headless) target.emplace(given.window.size);
    held.reserve(keys().size());
  }

  ivec2 pixels() const { return window ? window->pixels() : options.window.size; }
  // A large headless picture stands for a HiDPI screen.
  float scale() const {
    const vec2 times = vec2(options.window.size) / vec2(WindowOptions{}.size);
    return window ? window->scale() : std::max(std::min(times.x, times.y), 1.0F);
  }

  void run_panels(Scene& scene, double seconds) {
    // Once it listens to the window, it needs frames to use up what it hears.
    if (!gui && scene.has_panels()) gui.emplace(window.get(), scale());
    if (!gui) return;
    const Zone zone("panels");
    gui->begin_frame(pixels(), seconds);
    if (scene.has_panels()) scene.panels();
    gui->end_frame();
  }

  void draw(Scene& scene, gl::Surface surface, const Pacer::Step& step) {
    run_panels(scene, step.seconds);
    if (!scene.canvas_) scene.canvas_.emplace(scene.art(), scene.folder());
    {
      const Zone zone("draw");
      const FrameInfo info = describe(scene, surface.size, step.alpha);
      stats = renderer.draw(*scene.canvas_, surface, info, [&] { scene.draw(*scene.canvas_); });
    }
    if (!gui) return;
    const Zone zone("draw panels");
    gui->draw();
  }

  void show(Scene& scene, const Pacer::Step& step) {
    draw(scene, window ? gl::Surface{.size = pixels()} : *target, step);
    const Zone zone("present");
    if (window) {
      window->swap();
    } else {
      renderer.finish();
    }
  }

  HostOptions options;
  std::unique_ptr<Window> window;
  std::unique_ptr<HeadlessContext> context;
  gl::Renderer renderer;
  std::optional<gl::Target> target;
  std::optional<Gui> gui;
  gl::FrameStats stats;
  std::vector<std::string_view> held;
};

class Host::Parts::Loop final : public FrameLoop {
 public:
  Loop(Host& host, Scene& scene) : host_(host), parts_(*host.parts_), scene_(scene) {
    events_.reserve(64);
    // A little above the screen's rate, so that it never competes with a swap that does wait.
    const double rate = 1.02 * (parts_.window ? parts_.window->refresh_rate() : ticks_per_second);
    if (parts_.options.window.vsync) shortest_frame_ = Time(std::llround(1e9 / rate));
  }

 private:
  Time now() override { return std::chrono::steady_clock::now().time_since_epoch(); }
  void sleep(Time time) override { std::this_thread::sleep_for(time); }
  bool over() override { return host_.closing() || scene_.done(); }
  bool visible() override { return parts_.pixels().x > 0 && parts_.pixels().y > 0; }
  Time shortest_frame() override { return shortest_frame_; }
  double speed() override { return scene_.speed(); }

  void poll(Time wait) override {
    events_.clear();
    if (!parts_.window) return;
    const std::span<const Event> arrived = parts_.window->poll(std::chrono::duration<double>(wait).count());
    if (arrived.empty()) return;
    const Capture capture = parts_.gui && visible() ? parts_.gui->capture() : Capture{};
    const FrameInfo info = describe(scene_, parts_.pixels(), 1);
    const Letterbox box(info.view, *info.area);
    const vec2 corner(info.area->x, info.area->y), size(info.area->width, info.area->height);
    const Rect area = Rect::around(corner + size / 2.0F, size);
    for (const Event& event : arrived) {
      // Dear ImGui learns where the pointer is only in the frame that follows.
      const bool on_panels = scene_.has_panels() && !area.contains(event.position);
      if (!Capture{capture.keyboard, capture.mouse || on_panels}.lets_through(event)) continue;
      events_.emplace_back(event).position = box.to_view(event.position);
      if (event.kind == Event::Kind::press) parts_.held.push_back(event.key);
      if (event.kind == Event::Kind::release) std::erase(parts_.held, event.key);
    }
  }

  void update(const Pacer::Step& step) override { scene_.update({step.seconds, step.ticks, step.alpha, events_}); }
  void draw(const Pacer::Step& step) override { parts_.show(scene_, step); }

  Host& host_;
  Parts& parts_;
  Scene& scene_;
  std::vector<Event> events_;
  Time shortest_frame_{0};
};

namespace {

constexpr Pacer::Step still{.seconds = tick_seconds, .alpha = 1};

}  // namespace

Host::Host(const HostOptions& options) : parts_(std::make_unique<Parts>(options)) {}
Host::~Host() = default;

void Host::run(Scene& scene) { Parts::Loop(*this, scene).run(); }
void Host::show(Scene& scene) { parts_->show(scene, still); }

Image Host::screenshot(Scene& scene) {
  // What a window holds is undefined where it is covered.
  std::optional<gl::Target> own;
  if (parts_->window) own.emplace(pixels().x > 0 && pixels().y > 0 ? pixels() : parts_->options.window.size);
  const gl::Target& target = own ? *own : *parts_->target;
  for (int settling = 0; settling < 2; ++settling) parts_->run_panels(scene, still.seconds);  // they measure themselves
  parts_->draw(scene, target, still);
  parts_->renderer.finish();
  return target.read();
}

bool Host::closing() const { return DeferredInterruption::happened() || (parts_->window && parts_->window->closing()); }
gl::Renderer& Host::renderer() { return parts_->renderer; }
const gl::FrameStats& Host::stats() const { return parts_->stats; }
Window* Host::window() { return parts_->window.get(); }
ivec2 Host::pixels() const { return parts_->pixels(); }
float Host::scale() const { return parts_->scale(); }
bool Host::held(std::string_view key) const { return std::ranges::find(parts_->held, key) != parts_->held.end(); }

}  // namespace salvo
