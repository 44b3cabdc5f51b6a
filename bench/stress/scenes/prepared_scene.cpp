#include "scenes/prepared_scene.hpp"

#include <salvo/draw/canvas.hpp>

namespace salvo::bench {

void draw_pool(const ShownPool& shown, Canvas& canvas) {
  canvas.layer(shown.layer, {.y_sort = shown.y_sort});
  canvas.pool(*shown.pool, {.additive = shown.additive});
}

void set_filter(bool linear, Canvas& canvas) { canvas.filter(linear ? Filter::linear : Filter::nearest); }

void describe(const PreparedScene& prepared, const Session& session, Show& show) {
  show.layers.clear();
  show.size = 0;
  prepared.pools(session, [&](const ShownPool& shown) {
    const PoolBase& pool = detail::internals(*shown.pool);
    SpriteColumns columns{.alive = pool.alive_words(),
                          .x = pool.find_column<X>(),
                          .y = pool.find_column<Y>(),
                          .rotation = pool.find_column<Rotation>(),
                          .tint = pool.find_column<Tint>(),
                          .clip = pool.find_column<Clip>(),
                          .started = pool.find_column<Started>(),
                          .clock = pool.clock(),
                          .additive = shown.additive};
    for (const std::string& clip : pool.clips()) {
      const auto look = std::ranges::find(prepared.looks, clip, &Look::name);
      columns.looks.push_back(static_cast<std::uint32_t>(look - prepared.looks.begin()));
    }
    show.layers.resize(shown.layer + 1);
    show.layers.back().pools.push_back(std::move(columns));
    show.layers.back().y_sort = shown.y_sort;
    show.size += pool.size();
  });
}

}  // namespace salvo::bench
