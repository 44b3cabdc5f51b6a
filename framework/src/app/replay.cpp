#include "app/replay.hpp"

#include <algorithm>
#include <array>
#include <salvo/core/files.hpp>
#include <salvo/platform/window.hpp>

#include "app/show.hpp"
#include "app/warning.hpp"

namespace salvo {
namespace {

void refuse_partial(const std::string& file, const Timeline& timeline) {
  const Recording& recording = timeline.recording();
  if (const std::optional<std::uint64_t> tick = recording.first_missing_check(); tick && recording.complete) {
    fail("{}: it cannot be verified: the hash of tick {} is missing", file, *tick);
  }
  if (!recording.complete) {
    fail("{}: it is cut off at tick {}; nothing differs up to tick {}", file, recording.ticks, timeline.tick());
  }
}

}  // namespace

void replay(std::span<const Playable> games, ReplayOptions options) {
  const std::string& file = options.file;
  Recording recording = load_replay(options.file);
  if (options.info) write_file("-", replay_info(recording));
  if (!recording.complete && !options.verify) {
    warn(fmt::format("{}: it is cut off, and plays up to tick {}", file, recording.ticks));
  }
  const std::array outputs{options.show.state, options.show.screenshot, options.show.trace};
  const bool writes = std::ranges::any_of(outputs, [](const std::filesystem::path& path) { return !path.empty(); });
  if (options.info && !options.verify && !writes) return;

  std::vector<std::string> ids;
  for (const Playable& game : games) ids.push_back(game.rules.id);
  const auto found = std::ranges::find(ids, recording.header.game);
  if (found == ids.end()) fail("{}: {}", file, unknown_name("game", recording.header.game, ids));
  const Playable& game = games[found - ids.begin()];

  options.show.headless = options.show.headless || options.verify || (writes && !has_display());
  GameRun run(game.rules, std::move(recording), options);
  const Timeline& timeline = run.timeline();
  show(game, run);

  if (const std::optional<std::string>& difference = timeline.difference()) {
    if (options.verify) fail("{}: {}", file, *difference);
    warn(fmt::format("{}: {}", file, *difference));
  } else if (options.verify) {
    refuse_partial(file, timeline);
    const std::string result = fmt::format("{}: {} ticks verified\n", file, timeline.tick());
    const bool output_taken = options.info || std::ranges::count(outputs, std::filesystem::path("-")) > 0;
    if (output_taken) {
      std::fputs(result.c_str(), stderr);
    } else {
      write_file("-", result);
    }
  }
}

}  // namespace salvo
