#include "workbench/command.hpp"

#include <salvo/core/error.hpp>
#include <salvo/detail/parallel.hpp>

#include "host/flags.hpp"
#include "workbench/bullet_list.hpp"
#include "workbench/window.hpp"

namespace salvo::workbench {
namespace {

std::optional<vec2> parse_point(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<float> x = parse_number<float>(text.substr(0, comma));
  const std::optional<float> y = parse_number<float>(text.substr(comma + 1));
  return x && y ? std::optional(vec2(*x, *y)) : std::nullopt;
}

template <class Number, class Target>
void number_flag(Flags& flags, const char* name, Target& target, Number least, Number most, const std::string& help) {
  flags.option(name, fmt::format("{}..{}", least, most), help, [&target, least, most](const std::string& given) {
    const std::optional<Number> number = parse_number<Number>(given);
    if (!number || *number < least || *number > most) return false;
    const Number accepted = *number;
    target = accepted;
    return true;
  });
}

}  // namespace

int pattern_command(int argc, const char* const* argv) {
  Flags flags("salvo pattern", "Tries out a file of bullet patterns, in TOML or BulletML.");
  Options options;
  std::string path;
  int threads = 0;
  flags.argument("FILE", path, "The pattern file");
  flags.text("--pattern", "NAME", options.pattern, "Which of the file's patterns; the first by default");
  flags.text("--bullets", "FILE", options.bullets, "Run with no window and no edges, and write the bullets as JSON");
  flags.text("--screenshot", "FILE", options.screenshot,
             "Run with no window, and write the workbench's picture as PNG");
  flags.text("--assets", "DIR", options.assets, "The folder of the bullets' art; by default the one that FILE is in");
  flags.value("--field", "WxH", options.field, parse_size, "The field's size; 480x650 by default");
  number_flag(flags, "--ticks", options.ticks, 0U, 1'000'000'000U, "How long it runs with no window; 600 by default");
  number_flag(flags, "--rank", options.rank, 0.0, 1.0, "The difficulty; 0.5 by default");
  number_flag(flags, "--rand", options.rand, 0.0, 1.0, "A constant in place of each random number");
  flags.value("--origin", "X,Y", options.origin, parse_point, "Where it fires from");
  flags.value("--target", "X,Y", options.target, parse_point, "What it aims at");
  number_flag(flags, "--emitters", options.emitters, 1, 100'000, "How many copies run");
  number_flag(flags, "--seed", options.seed, std::uint64_t{0}, ~std::uint64_t{0}, "Of the random numbers");
  number_flag(flags, "--threads", threads, 0, max_threads, "0 is one for each core, the default");
  if (const std::optional<int> status = flags.parse(argc - 1, argv + 1)) return *status;
  options.path = path;
  set_threads(threads);
  if (!options.bullets.empty()) write_bullet_list(options);
  if (options.bullets.empty() || !options.screenshot.empty()) open_window(options);
  return 0;
}

}  // namespace salvo::workbench
