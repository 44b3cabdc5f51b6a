#include <gmock/gmock.h>

#include "host/playthrough.hpp"
#include "support/helpers.hpp"

namespace salvo {
namespace {

struct Practice {
  struct Settings {};
  struct Picked {
    int stage = 1;
    std::string hero;

    void fields(auto& f) {
      f("stage", stage, {.min = 1, .max = 6});
      f("hero", hero);
    }
  };
  Choices<Picked> choices;

  void fields(auto& f) { f("choices", choices); }
  void tick(Tick&, const Settings&) {}
};

std::string state_after_choosing(const std::vector<std::string>& choices) {
  const Playthrough run({.rules = define<Practice>({.id = "practice"})},
                        {.seed = 1, .choices = choices, .show = {.headless = true}});
  return run.timeline().session().json();
}

TEST(Choose, GivesTheGameItsChoicesWithinTheirRanges) {
  EXPECT_THAT(state_after_choosing({"stage=4", "hero = witch"}),
              testing::HasSubstr(R"("choices": {"stage": 4, "hero": "witch"})"));
  EXPECT_EQ(test::error_of([] { state_after_choosing({"stage=7"}); }), "--choose: stage must be from 1 to 6, not 7");
  EXPECT_THAT(test::error_of([] { state_after_choosing({"her=1"}); }), testing::EndsWith("did you mean 'hero'?"));
}

}  // namespace
}  // namespace salvo
