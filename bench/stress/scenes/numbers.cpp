// Damage numbers of one to four digits, as a survivor game shows them.
#include <salvo/draw/canvas.hpp>
#include <salvo/sim/pool.hpp>

#include "scenes/prepared_scene.hpp"

namespace salvo::bench {
namespace {

struct FloatingNumbers {
  struct Settings : SceneSettings {
    float size = 0;
    bool plain = false, text = false;
  };
  struct Value : Column<float> {};

  Pool<Value, Tint> hits{{.limit = SceneSettings::most_slots}};

  void fields(auto& f) { f("hits", hits); }
  void tick(Tick& t, const Settings& s) {
    hits.advance();
    const Burst rising{.area = t.field, .speed = {20, 50}, .angle = {-110, -70}, .life = {0.4F, 1}};
    for (auto hit : hits.spawn(std::max(s.count - static_cast<int>(hits.size()), 0), t.random, rising)) {
      constexpr std::array largest{9, 99, 999, 9999};
      const int most = largest[t.random.whole(0, 3)];
      hit[Value{}] = static_cast<float>(t.random.whole((most + 1) / 10, most));
      hit[Tint{}] = Color::rgb(most > 999 ? 0xff7040 : most > 99 ? 0xffe060 : 0xffffff);
    }
  }
};

void draw(const FloatingNumbers& game, Canvas& canvas, const FloatingNumbers::Settings& s) {
  using Value = FloatingNumbers::Value;
  const float outline = s.plain ? 0 : 1.5F;
  canvas.clear(Color::rgb(0x303848));
  if (!s.text) {
    NumberStyle style{.size = s.size, .outline = outline};
    if (!s.plain) style.tint_over_life = {white, white, white.faded(0)};
    return canvas.numbers(game.hits, column<Value>, style);
  }
  TextStyle style{.size = s.size, .align = align::center, .bold = true, .outline = outline};
  for (const auto hit : game.hits) {
    const auto left = static_cast<float>(hit.get<Expires>() - game.hits.clock());
    style.color = hit.get<Tint>();
    if (!s.plain)
      style.color = style.color.faded(2 * left / static_cast<float>(hit.get<Expires>() - hit.get<Started>()));
    canvas.text(hit.position(), style, "{}", static_cast<int>(hit.get<Value>()));
  }
}

}  // namespace

PreparedScene prepare_numbers(const Job& job, ivec2 size) {
  PreparedScene prepared = prepare_game<FloatingNumbers>(job, {{job.count, size},
                                                               static_cast<float>(job.options.at("size")),
                                                               job.options.at("plain") != 0,
                                                               job.options.at("text") != 0});
  prepared.settling_ticks = ticks_per_second;
  return prepared;
}

}  // namespace salvo::bench
