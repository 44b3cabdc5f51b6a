#include "scenes/catalog.hpp"

#include <algorithm>
#include <cmath>

#include "host/flags.hpp"
#include "names.hpp"

namespace salvo::bench {
namespace {

constexpr double most_pixels = 2e10;  // in one frame; over a tenth of a second on the fastest GPU

std::vector<SceneKey> disc_keys(int size) {
  return {{"size", size, 1, 1024, "pixels across"},
          {"rotate", 0, 0, 1, "1 spins them"},
          {"tint", 0, 0, 1, "1 gives each its own colour"},
          {"linear", 0, 0, 1, "1 filters linearly, 0 takes the nearest texel"},
          {"sort", 0, 0, 1, "1 draws them in y order"}};
}

std::vector<SceneType> make_scene_types() {
  const auto count = [](int value, std::string_view help) {
    return SceneKey{"count", value, 1, SceneSettings::most, help};
  };
  const SceneKey population{"count", 110'000, 100, 2'000'000, "the population that the game aims at"};
  return {
      {"sprites", "bouncing, soft-edged discs", prepare_sprites, true, count(100'000, "sprites"), disc_keys(8)},
      {"battle",
       "a whole frame: bullets and a tenth as many enemies spawn, move, collide, die and animate",
       prepare_battle,
       true,
       count(100'000, "bullets"),
       {{"size", 4, 1, 64, "pixels across a bullet; an enemy is twice as large"},
        {"world", 0, 0, 1, "1 gives hit shapes the drawn size, in a world that grows with the count"}}},
      {"siege",
       "monsters follow a flow field through a castle, push each other apart and slide along its walls",
       prepare_siege,
       true,
       count(100'000, "monsters"),
       {{"size", 2, 1, 64, "pixels across a monster"}, {"cells", 256, 32, 4096, "across the castle"}}},
      {"churn",
       "short-lived sprites, replaced as they die",
       prepare_churn,
       true,
       count(100'000, "sprites"),
       {{"size", 4, 1, 1024, "pixels across"}, {"percent", 10, 1, 100, "how many die in each tick"}}},
      {"fill", "large, translucent, overlapping discs", prepare_fill, true, count(300, "sprites"), disc_keys(256)},
      {"mixed",
       "many textures, two blend modes, three layers and y-sorting",
       prepare_mixed,
       true,
       count(10'000, "sprites"),
       {{"size", 24, 4, 64, "pixels across the largest"},
        {"textures", 256, 1, 4096, "different pictures"},
        {"page", 2048, 128, 4096, "pixels across a texture of Salvo's art; a small one spreads them over several"}}},
      {"text",
       "moving labels that change in every tick",
       prepare_text,
       false,
       count(20'000, "glyphs"),
       {{"size", 16, 4, 256, "pixels in the em"}, {"chinese", 0, 0, 1, "1 writes Chinese numerals"}}},
      {"lasers",
       "curved and sweeping lasers that hit a crowd of 200",
       prepare_lasers,
       false,
       {"count", 500, 1, 100'000, "curved lasers"},
       {{"size", 4, 1, 64, "pixels across a curved one; a straight one is twice as wide"},
        {"ticks", 30, 1, 120, "of its flight that a curved one covers"},
        {"beams", 20, 0, 10'000, "straight lasers"}}},
      {"patterns",
       "turrets fire bullets that brake, aim and wind, from a pattern file",
       prepare_patterns,
       false,
       {"count", 100'000, 40, 2'000'000, "bullets"},
       {{"size", 4, 1, 64, "pixels across"}, {"percent", 50, 0, 100, "how many of them run steps of their own"}}},
      {"numbers",
       "damage numbers that rise and fade",
       prepare_numbers,
       false,
       count(5'000, "numbers"),
       {{"size", 16, 4, 256, "pixels in the em"},
        {"plain", 0, 0, 1, "1 leaves out the outline and the fading"},
        {"text", 0, 0, 1, "1 draws each with Canvas::text, to compare with"}}},
      {"storm", "Shooter's preset of that name, on autoplay", prepare_storm, false, population},
      {"swarm", "Horde's preset of that name, on autoplay", prepare_swarm, false, population},
  };
}

// "100000", "1e5", "100k" or "0.1M"; "true" and "false" are 1 and 0.
int parse_value(std::string_view text, const SceneKey& key) {
  const double unit = text.ends_with('k') || text.ends_with('K')   ? 1e3
                      : text.ends_with('m') || text.ends_with('M') ? 1e6
                                                                   : 1;
  const std::string_view digits = text == "true"    ? "1"
                                  : text == "false" ? "0"
                                                    : text.substr(0, text.size() - (unit > 1 ? 1 : 0));
  const double value = unit * parse_number<double>(digits).value_or(-1);
  if (value < key.min || value > key.max || std::abs(value - std::round(value)) > 1e-6) {
    fail("{} must be a whole number from {} to {}, not '{}'", key.name, key.min, key.max, text);
  }
  return static_cast<int>(std::round(value));
}

}  // namespace

std::span<const SceneType> scene_types() {
  static const std::vector<SceneType> types = make_scene_types();
  return types;
}

const SceneType& scene_type(std::string_view name) { return find_named("scene", name, scene_types()); }

Job parse_job(std::string_view text) {
  const SceneType& scene = scene_type(take_until(text, ':'));
  std::vector<SceneKey> keys = scene.keys;
  keys.push_back(scene.count);
  Job job{scene.name};
  for (const SceneKey& key : keys) job.options[key.name] = key.value;
  while (!text.empty()) {
    std::string_view assignment = take_until(text, ':');
    const SceneKey& key = find_named<SceneKey>(fmt::format("{} key", scene.name), take_until(assignment, '='), keys);
    job.options[key.name] = parse_value(trimmed(assignment), key);
  }
  job.count = static_cast<int>(job.options.extract("count").mapped());
  if (job.count > most_count(job)) {
    fail("at size {}, count is at most {}, not {}", job.options["size"], most_count(job), job.count);
  }
  return job;
}

int most_count(const Job& job) {
  const auto size = job.options.find("size");
  const double pixels_each = size == job.options.end() ? 1 : size->second * size->second;
  return static_cast<int>(std::min<double>(scene_type(job.scene).count.max, most_pixels / pixels_each));
}

std::vector<Job> standard_suite(bool ramp) {
  std::vector<Job> jobs;
  for (const SceneType& scene : scene_types()) {
    const Job usual = parse_job(scene.name);
    // Smaller counts give the two main scenes their scaling curves, which a ramp finds by itself.
    if (!ramp && (scene.name == "sprites" || scene.name == "battle")) {
      for (const int divisor : {100, 10}) jobs.push_back({usual.scene, usual.count / divisor, usual.options});
    }
    jobs.push_back(usual);
    if (scene.name == "sprites") jobs.push_back(parse_job("sprites:count=30000:size=16:rotate=1"));
  }
  return jobs;
}

}  // namespace salvo::bench
