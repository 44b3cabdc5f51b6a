// What animation adds to packing a pool for the GPU, with 1, 4 and 24 clips and each entity at its own phase.
// `still` is the same pool with clips of one frame.
#include <salvo/core/random.hpp>
#include <salvo/draw/canvas.hpp>
#include <salvo/sim/pool.hpp>

#include "assets/fixtures.hpp"
#include "micro/counter.hpp"
#include "micro/workload.hpp"

namespace micro {
namespace {

using namespace salvo;

class Packing final : public Work {
 public:
  Packing(std::size_t count, int clips, int frames) {
    Random random(1);
    for (int clip = 0; clip < clips; ++clip) {
      Artwork artwork;
      for (int frame = 0; frame < frames; ++frame) {
        artwork.frames.push_back({.image = test::numbered_picture(clip * frames + frame, {8, 8}), .duration_ms = 70});
      }
      art_.add(std::to_string(clip), artwork);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const vec2 position = random.point({0, 0, size.x, size.y});
      pool_.spawn({.position = position, .clip = std::to_string(random.whole(0, clips - 1))});
    }
    for (std::uint32_t& started : pool_.write<Started>()) started -= random.whole(0, 9999);
  }

  void tick() override {
    canvas_.render(counter_, size, {.alpha = 0.5F}, [&] { canvas_.pool(pool_); });
  }
  std::vector<double> result() const override { return {counter_.sprites}; }

 private:
  static constexpr ivec2 size{1280, 720};

  Art art_;
  Canvas canvas_{art_};
  Counter counter_;
  Pool<> pool_{{.limit = 1'000'000}};
};

}  // namespace

void add_animation_workloads() {
  for (const int clips : {1, 4, 24}) {
    const auto with = [=](int frames) {
      return [=](std::size_t count) { return std::make_unique<Packing>(count, clips, frames); };
    };
    add_workload({fmt::format("animate-{}", clips), {100'000, 1'000'000}, {{"salvo", with(8)}, {"still", with(1)}}});
  }
}

}  // namespace micro
