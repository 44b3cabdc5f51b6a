#include <random>
#include <salvo/core/error.hpp>

#include "core/files.hpp"
#include "fuzz/targets.hpp"
#include "runtime/replay/replay_reader.hpp"
#include "runtime/replay/timeline.hpp"

namespace salvo::fuzz {
namespace {

enum class Mood { calm, wild };
std::span<const std::string_view> enum_names(Mood /*mood*/) {
  static constexpr std::array<std::string_view, 2> names{"calm", "wild"};
  return names;
}

// Its settings hold every kind of field.
struct Game {
  struct Kind {
    std::string name = "bat";
    std::optional<Range> speed;
    void fields(auto& f) {
      f("name", name);
      f("speed", speed, {.min = 0, .max = 100});
    }
  };

  struct Settings {
    bool on = true;
    std::uint8_t small = 3;
    int count = 5;
    std::uint64_t large = 7;
    float rate = 1.5F;
    double fine = 0.1;
    Mood mood = Mood::calm;
    Color color;
    vec2 point{1, 2};
    ivec2 cell{3, 4};
    Rect area;
    std::array<float, 2> pair{};
    std::vector<int> numbers{1, 2};
    std::vector<Kind> kinds{{}, {"rat", Range(1, 2)}};

    void fields(auto& f) {
      f("on", on);
      f("small", small);
      f("count", count, {.min = 0, .max = 9, .restart = true});
      f("large", large);
      f("rate", rate, {.min = 0, .max = 1000, .help = "a second"});
      f("fine", fine);
      f("mood", mood);
      f("color", color);
      f("point", point);
      f("cell", cell);
      f("area", area);
      f("pair", pair);
      f("numbers", numbers);
      f("kinds", kinds);
    }
  };

  vec2 player{0};
  Progress<Settings> progress;
  Choices<Kind> choices;

  void fields(auto& f) {
    f("player", player);
    f("progress", progress);
    f("choices", choices);
  }
  void tick(Tick& t, const Settings& s) {
    player += t.input.move() * s.rate + t.input.pointer();
    if (t.input.pressed("fire")) ++t.score;
    t.time_scale = t.players[1].present() ? progress.rate : 1;
    if (t.players[1].pressed("fire")) t.hit_stop = progress.point.x;
  }
};

const Rules& rules() {
  static const Rules game = define<Game>({.id = "fuzz", .players = 3});
  return game;
}

// Whatever was accepted must be printed as TOML that reads back the same.
void check_round_trip(const AnySettings& settings) {
  AnySettings again = rules().settings();
  try {
    again.read_toml(settings.toml(), "printed");
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
  if (again != settings) throw std::logic_error("the printed settings read back differently");
}

void read_settings(std::string_view bytes) {
  AnySettings settings = rules().settings();
  settings.read_toml(bytes, "input");
  check_round_trip(settings);
}

void read_assignment(std::string_view bytes) {
  AnySettings settings = rules().settings();
  settings.set(bytes);
  check_round_trip(settings);
}

void read_replay(std::string_view bytes) {
  constexpr std::uint64_t most_ticks = 130;
  const Recording recording = parse_replay(bytes, "input");
  replay_info(recording);
  Timeline timeline(rules(), recording);
  timeline.seek(std::min(timeline.end(), most_ticks));
  timeline.seek(timeline.tick() / 2);
}

std::vector<std::string> settings_seeds() { return {rules().settings().toml(), "rate = 2\n[area]\nx = 1"}; }

std::vector<std::string> assignment_seeds() {
  return {"rate=50", "area.x=-1", "mood=wild", "point=[1, 2]", "color=#ff0000"};
}

std::vector<std::string> replay_seeds() {
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / fmt::format("salvo-fuzz-{}.jsonl", std::random_device()());
  Timeline played(rules(), SessionOptions{.players = 2});
  played.record_to(file);
  played.session().hold("left");
  played.session().point({12.5F, 40});
  for (int tick = 0; tick < 130; ++tick) {
    if (tick == 30) played.tune(Game::Settings{.rate = 3});
    if (tick == 20) played.session().replace({Game::Settings{.rate = 0.3F}, Game::Kind{"rat", Range(1, 2)}});
    if (tick == 40) played.session().join(2);
    if (tick == 45) played.session().tap("fire", 1);
    if (tick == 50) played.session().leave(1);
    if (tick == 70) played.session().tap("fire");
    if (tick == 90) played.seek(80);
    played.play();
  }
  played.finish();
  const std::string text = read_file(file, 1 << 20);
  std::filesystem::remove(file);
  return {text};
}

}  // namespace

std::vector<Target> runtime_targets() {
  return {{"settings", read_settings, settings_seeds},
          {"assignment", read_assignment, assignment_seeds},
          {"replay", read_replay, replay_seeds}};
}

}  // namespace salvo::fuzz
