// A game that uses all of a barrage, for tests of its state and for fuzzing.
#pragma once

#include <salvo/runtime/session.hpp>
#include <salvo/sim/barrage.hpp>

namespace salvo::test {

inline constexpr std::string_view fireworks_toml = R"toml(
[bullets]
dot = { radius = 2, flash = "glow", cancel = "puff" }
oval = { radius = 3, length = 8, tint = "#ff8040" }
[lasers]
beam = { width = 8, length = 400, warn = 0.3 }
snake = { width = 6, trail = 0.3 }
[patterns]
main = [
  { emit = "gun", with = { rate = "0.07 + n / 50" }, ring = 3, offset = 40, orbit = 70, at = [0, 10] },
  { repeat = "forever", every = 0.9, count = "k", sound = "boom", do = [
    { fire = "beam", angle = "aim + 30", life = 0.5, curve = -40 },
    { fire = "snake", fan = 2, arc = 50, speed = 200, home = 60, life = 2 },
    { fire = ["dot", "oval"], pick = "k", ring = 40, orbit = 90, life = 4, then = [
      { offset = "60 + 20 * sin(n * 45)", over = "rand(0.2, 0.6)", ease = "out_back", wait = "0.5 + rand" },
      { release = true, speed = 90, bounces = 1, become = "oval", wait = 0.5 },
      { if = "n % 4 == 0", fire = "dot", spray = 3, speed = [40, 90], gravity = [0, 80] },
      { turn = 200, speed = 150, over = 0.5, ease = "in_out_sine" },
    ] },
  ] },
]
[patterns.gun]
with = { rate = 0.1 }
steps = [{ fire = "dot", accelerate = 30, repeat = "forever", every = "rate" }]
)toml";

inline constexpr std::string_view fireworks_xml = R"(<?xml version="1.0"?>
<bulletml xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
<action label="top1"><changeSpeed><speed>0.5</speed><term>30</term></changeSpeed><wait>90</wait><vanish/></action>
<action label="top2"><repeat><times>20+$rank*20</times><action>
  <fire><direction type="sequence">23</direction><bulletRef label="seed"><param>$rand*2</param></bulletRef></fire>
  <wait>3</wait>
</action></repeat></action>
<bullet label="seed"><speed>1+$1</speed>
  <action><accel><vertical>2</vertical><term>40</term></accel><wait>20</wait></action>
  <actionRef label="chase"/>
</bullet>
<action label="chase">
  <changeDirection><direction type="aim">0</direction><term>20</term></changeDirection><wait>9</wait>
  <actionRef label="chase"/>
</action>
</bulletml>
)";

struct Fireworks {
  struct Settings {
    DataFile<PatternFile> cards{"cards.toml"}, old{"old.xml"};
    void fields(auto& f) {
      f("cards", cards);
      f("old", old);
    }
  };
  Barrage barrage;
  PatternRun card;
  Pool<Identity> planes;

  void fields(auto& f) {
    f("barrage", barrage);
    f("card", card);
    f("planes", planes);
  }
  void tick(Tick& t, const Settings& s) {
    const Shape hero{t.field.center() + direction(t.seconds() * 50) * 120, 3};
    barrage.play(card, *s.cards, "main", {.position = t.field.center() + direction(t.seconds() * -30) * 30});
    if (t.now % 70 == 0) barrage.start(*s.old, "top", {.position = t.field.center(), .types = s.cards->types()});
    if (t.now % 50 == 0) barrage.start(*s.cards, "gun", *planes.spawn({.velocity = {90, 60}, .life = 1}));
    barrage.follow(planes);
    t.score += barrage.graze(hero, 15);
    if (barrage.hits(hero)) t.score += 100 * static_cast<std::int64_t>(barrage.cancel({hero.center, 50}).size());
    barrage.advance(t, hero.center);
    planes.advance();
    if (t.now % 200 == 199) barrage.stop(card);
  }
};

}  // namespace salvo::test
