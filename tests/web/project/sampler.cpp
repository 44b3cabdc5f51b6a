// Right-to-left text, a shader, a kept picture, a large shape, a size_t in the state, a title that looks like HTML, and
// music that is a WAV file: a sine of 441 Hz at half of full scale.
#include <salvo/salvo.hpp>

namespace {

using salvo::Color;

struct Sampler {
  struct Settings {
    void fields(auto& /*f*/) {}
  };
  std::size_t ticks = 0;
  salvo::vec2 place{200, 220};

  void fields(auto& f) {
    f("ticks", ticks);
    f("place", place);
  }
  void tick(salvo::Tick& t, const Settings& /*settings*/) {
    ++ticks;
    place += t.input.move() + t.input.aim();
  }
};

void draw(const Sampler& game, salvo::Canvas& c) {
  c.clear(Color::rgb(0x203050));
  c.frame_effect({.shader = "bands", .values = {0.6F}});
  c.circle({200, 20'260}, 20'000, Color::rgb(0x308040));
  const auto glow = [&] { c.circle({32, 32}, 24, Color::rgb(0xff8020)); };
  c.picture(c.offscreen("kept", {.size = {64, 64}, .keep = true}, glow), {320, 180, 64, 64});
  c.circle(game.place, 12, Color::rgb(0x52dcff));
  c.text({12, 8}, "abc שלום (עולם) 123 😀 def", {.size = 24});
  c.text({12, 48}, "مرحبا بالعالم ١٢٣ and more, ثم نص طويل يلتف على سطرين أو أكثر", {.size = 24, .wrap = 360});
}

}  // namespace

int main(int argc, char** argv) {
  return salvo::run<Sampler>(
      argc, argv,
      {.id = "sampler",
       .title = "<b>\"A\" & $id</title>",
       .view = {400, 300},
       .actions = {"left", "right", "up", "down", "aim_left", "aim_right", "aim_up", "aim_down", "fire"}});
}
