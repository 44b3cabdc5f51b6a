#include "renderers/catalog.hpp"

#include "core/system.hpp"
#include "names.hpp"
#include "platform/machine.hpp"
#include "platform/window.hpp"
#include "renderers/contestants.hpp"
#include "renderers/techniques.hpp"

namespace salvo::bench {
namespace {

// Peers are shared libraries because SDL2 and SDL3 export the same names, and so that the program starts without them.
SharedLibrary load_peer(std::string_view name) {
  const std::filesystem::path file = program_path().parent_path().parent_path() / "lib/salvo" /
                                     fmt::format("peer-{}{}", name, SharedLibrary::extension());
  if (!exists(file)) fail("its library was not found when salvo-bench was built; bench/peers/compare installs it");
  return SharedLibrary(file);
}

bool has_x_display() {
  const char* display = std::getenv("DISPLAY");
  return display && *display && has_display();
}

using Draws = RendererType::Draws;

template <auto make, auto... more>
std::unique_ptr<Contestant> on_canvas(const std::string& /*name*/, const Job& job, Display& display) {
  return make(prepare_scene(job, display.target().size()), display, more...);
}

template <auto open>
std::unique_ptr<Contestant> technique(const std::string& /*name*/, const Job& job, Display& display) {
  const ivec2 size = display.target().size();
  return painter_contestant(prepare_scene(job, size), size,
                            [&](const PainterAtlas& atlas) { return open(display, atlas); });
}

PainterSetup setup_for(const PainterAtlas& atlas, Display& display) {
  return {atlas, display.target().size(), has_display(), display.renderer().driver().software};
}

std::unique_ptr<Contestant> peer(const std::string& name, const Job& job, Display& display) {
  const auto open = reinterpret_cast<decltype(&salvo_open_painter)>(load_peer(name).function("salvo_open_painter"));
  const ivec2 size = display.target().size();
  return painter_contestant(prepare_scene(job, size), size, [&](const PainterAtlas& atlas) {
    return std::unique_ptr<Painter>(open(setup_for(atlas, display)));
  });
}

std::unique_ptr<Contestant> baseline(const std::string& name, const Job& job, Display& display) {
  const auto open = reinterpret_cast<decltype(&salvo_open_battle)>(load_peer(name).function("salvo_open_battle"));
  const ivec2 size = display.target().size();
  return baseline_contestant(prepare_scene(job, size), size, [&](const PainterAtlas& atlas) {
    return std::unique_ptr<BattleBaseline>(
        open(setup_for(atlas, display), battle_plan(job.count, size, battle_hit_size(job))));
  });
}

}  // namespace

bool RendererType::can_draw(const SceneType& scene) const {
  return draws == Draws::anything || (draws == Draws::sprites ? scene.only_sprites : scene.name == "battle");
}

std::string RendererType::obstacle() const {
  try {
    if (peer) load_peer(name);
  } catch (const Error& error) {
    return error.what();
  }
  return needs_x && !has_x_display() ? "SFML needs an X display; xvfb-run gives one" : "";
}

std::span<const RendererType> renderer_types() {
  static const std::vector<RendererType> types{
      {"salvo", "what games get: each pool in one call", Draws::anything,
       on_canvas<salvo_contestant, gl::Path::automatic>},
      {"salvo-raster", "the same, always with the rasteriser", Draws::anything,
       on_canvas<salvo_contestant, gl::Path::raster>},
      {"salvo-tiles", "the same, always with the tile compositor", Draws::anything,
       on_canvas<salvo_contestant, gl::Path::tiles>},
      {"salvo-immediate", "one Canvas::sprite call each", Draws::sprites, on_canvas<immediate_contestant>},
      {"draw-per-sprite", "OpenGL: one draw call each", Draws::sprites, technique<draw_per_sprite>},
      {"cpu-quads", "OpenGL: four vertices each, made on the CPU, in one draw", Draws::sprites, technique<cpu_quads>},
      {"instanced", "OpenGL: one quad per instance, in one draw", Draws::sprites, technique<instanced_quads>},
      {"sdl2", "SDL2: the faster of render copies and geometry", Draws::sprites, peer, true},
      {"sdl3", "SDL3: the faster of render copies and geometry", Draws::sprites, peer, true},
      {"sfml", "SFML: one draw of a vector of quads", Draws::sprites, peer, true, true},
      {"entt-sfml", "all of battle on EnTT, a grid of vectors and SFML", Draws::battle, baseline, true, true},
  };
  return types;
}

const RendererType& renderer_type(std::string_view name) { return find_named("renderer", name, renderer_types()); }

}  // namespace salvo::bench
