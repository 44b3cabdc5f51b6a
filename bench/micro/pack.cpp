// A pool's way to the GPU, without one: blending between ticks, culling, animating and writing the records.
#include <benchmark/benchmark.h>

#include <salvo/draw/canvas.hpp>
#include <salvo/draw/draw_list.hpp>
#include <salvo/sim/pool.hpp>

namespace micro {
namespace {

using namespace salvo;

// Like the renderer, it comes back to the same memory only every third frame.
class CountingBackend : public Backend {
 public:
  std::int64_t sprites = 0;

 private:
  static constexpr std::size_t block_words = 1 << 18;

  void begin(const std::shared_ptr<const void>& /*owner*/) override {
    frame_ = (frame_ + 1) % ring_.size();
    used_ = 0;
  }
  Block block() override {
    if (used_ == ring_[frame_].size()) ring_[frame_].emplace_back(block_words);
    return {ring_[frame_][used_].data(), block_words, used_++};
  }
  void submit(const DrawList& list) override {
    sprites = 0;
    for (const Step& step : list.passes.back().steps) sprites += step.batch.count;
  }

  std::array<std::vector<std::vector<std::uint32_t>>, 3> ring_;
  std::size_t frame_ = 0;
  std::uint32_t used_ = 0;
};

template <int Frames, bool Sorted>
void pack(benchmark::State& state) {
  Artwork artwork;
  for (int frame = 0; frame < Frames; ++frame) artwork.frames.push_back({"", Image(8, 8, Color::rgb(frame))});
  Art art;
  Pool<> pool;
  Random random(1);
  for (const char* clip : {"a", "b", "c", "d"}) {
    art.add(clip, artwork);
    pool.spawn(state.range(0) / 4, random,
               {.area = {0, 0, 1280, 720}, .speed = 60, .clip = clip, .clip_offset = {0, 9}});
  }
  pool.begin_tick();
  pool.advance();

  Canvas canvas(art);
  CountingBackend backend;
  const auto frame = [&] {
    canvas.render(backend, {1280, 720}, {.alpha = 0.5F}, [&] {
      canvas.layer(0, {.y_sort = Sorted});
      canvas.pool(pool);
    });
  };
  for (int warm = 0; warm < 3; ++warm) frame();
  for ([[maybe_unused]] auto iteration : state) frame();
  if (backend.sprites != state.range(0)) state.SkipWithError("sprites are missing");
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(100)->Arg(10'000)->Arg(1'000'000)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK(pack<8, false>)->Name("pack/salvo")->Apply(sizes);
BENCHMARK(pack<1, false>)->Name("pack/unanimated")->Apply(sizes);
BENCHMARK(pack<8, true>)->Name("pack-sorted/salvo")->Apply(sizes);

}  // namespace
}  // namespace micro
