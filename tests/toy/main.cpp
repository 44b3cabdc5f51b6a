#include <salvo/overlay/imgui.hpp>
#include <salvo/salvo.hpp>

#include "support/toy_picture.hpp"

namespace salvo::test {

void panels(const Toy& toy) { ImGui::Text("%zu presses", toy.presses.size()); }

#ifdef WRONG_TICK
struct Game : Toy {
  void tick(Tick& t);
};
#else
using Game = Toy;
#endif

}  // namespace salvo::test

int main(int argc, char** argv) { return salvo::run<salvo::test::Game>(argc, argv, salvo::test::toy_rules()); }
