// An item of a list with every kind of setting.
#pragma once

#include <salvo/core/error.hpp>
#include <salvo/core/fields.hpp>

namespace salvo::test {

struct Monster {
  enum class Gait { walk, hop };
  friend constexpr std::array<std::string_view, 2> enum_names(Gait) { return {"walk", "hop"}; }
  struct Bite {
    int damage = 1;
    void fields(auto& f) { f("damage", damage); }
    bool operator==(const Bite&) const = default;
  };

  std::string name;
  float max_speed = 1;
  int count = 10;
  bool flies = false;
  Gait gait = Gait::walk;
  Color tint;
  vec2 home{0};
  Range delay;
  Bite bite;
  std::optional<int> loot;
  std::vector<int> levels;

  void fields(auto& f) {
    f("name", name);
    f("max_speed", max_speed);
    f("count", count, {.min = 0});
    f("flies", flies);
    f("gait", gait);
    f("tint", tint);
    f("home", home);
    f("delay", delay);
    f("bite", bite);
    f("loot", loot);
    f("levels", levels);
  }
  void check() const {
    if (flies && name == "worm") fail("worms do not fly");
  }
  bool operator==(const Monster&) const = default;
};

inline const std::string monster_table =
    "gait,tint,home.x,Home Y,delay,bite.damage,loot,levels,name,max_speed\n"
    "HOP,#FF8000,2,\u22123,\"[1, 2]\",7,4,\"[1, 2]\",\"1,5\",\"1,234.5\"\n";

}  // namespace salvo::test
