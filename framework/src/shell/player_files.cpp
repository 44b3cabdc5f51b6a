#include "shell/player_files.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <ctime>
#include <limits>
#include <nlohmann/json.hpp>
#include <salvo/core/error.hpp>

#include "assets/text/languages.hpp"
#include "core/files.hpp"
#include "core/warning.hpp"
#include "platform/controls.hpp"
#include "platform/folder_lock.hpp"
#include "platform/folders.hpp"
#include "platform/system.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using ScoresByPreset = std::map<std::string, std::vector<HighScore>, std::less<>>;

constexpr int format = 1;
constexpr std::size_t largest_file = 16 << 20;

const Json& member(const Json& object, const char* key, Json::value_t type, std::string_view expected) {
  const auto found = object.find(key);
  if (found == object.end() || found->type() != type) fail("'{}' must be {}", key, expected);
  return *found;
}

std::int64_t whole(const Json& object, const char* key, std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
  const auto found = object.find(key);
  const double number = found != object.end() && found->is_number() ? found->get<double>() : -1;
  if (number < 0 || number >= 0x1p64 || number != std::floor(number)) fail("'{}' must be a whole number from 0", key);
  const auto value = found->get<std::uint64_t>();
  if (value > static_cast<std::uint64_t>(most)) fail("'{}' must be at most {}", key, most);
  return static_cast<std::int64_t>(value);
}

// A name as someone may have typed it: " Left " is "left".
std::string plain_name(std::string name) {
  name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

void refuse_unknown(const Json& json, const std::vector<std::string>& known) {
  for (const auto& entry : json.items()) {
    if (std::ranges::count(known, entry.key()) == 0) throw Error(unknown_name("preference", entry.key(), known));
  }
}

void read(const Json& json, Preferences& into) {
  refuse_unknown(json, {"format", "effects", "music", "fullscreen", "language"});
  if (json.contains("effects")) into.effects = static_cast<int>(whole(json, "effects", 100));
  if (json.contains("music")) into.music = static_cast<int>(whole(json, "music", 100));
  if (json.contains("fullscreen"))
    into.fullscreen = member(json, "fullscreen", Json::value_t::boolean, "true or false");
  if (!json.contains("language")) return;
  const std::string typed = plain_name(member(json, "language", Json::value_t::string, "text"));
  into.language = language_tag(typed);
  if (into.language.empty() && !typed.empty()) fail("'{}' is not a language tag such as ja or pt-BR", typed);
}

Json written(const Preferences& from) {
  return {
      {"effects", from.effects}, {"music", from.music}, {"fullscreen", from.fullscreen}, {"language", from.language}};
}

void read(const Json& json, KeysByTable& into) {
  for (const std::string_view table : binding_tables) {
    if (table != binding_tables.front() && !json.contains(table)) continue;
    const Json& actions = member(json, std::string(table).c_str(), Json::value_t::object, "an object");
    for (const auto& action : actions.items()) {
      std::vector<std::string>& keys = into[table][action.key()];
      for (const Json& key : member(actions, action.key().c_str(), Json::value_t::array, "a list of keys")) {
        keys.emplace_back(control_named(plain_name(key)));
      }
    }
  }
}

Json written(const KeysByTable& from) {
  Json json{{"actions", Json::object()}};
  for (const auto& [table, keys] : from) {
    if (!keys.empty()) json[std::string(table)] = keys;
  }
  return json;
}

void read(const Json& json, PadPreferences& into) {
  refuse_unknown(json, {"format", "rumble"});
  if (json.contains("rumble")) into.rumble = static_cast<int>(whole(json, "rumble", 100));
}

Json written(const PadPreferences& from) { return {{"rumble", from.rumble}}; }

void read(const Json& json, ScoresByPreset& into) {
  const Json& presets = member(json, "presets", Json::value_t::object, "an object");
  for (const auto& preset : presets.items()) {
    std::vector<HighScore>& best = into[preset.key()];
    for (const Json& entry : member(presets, preset.key().c_str(), Json::value_t::array, "a list of scores")) {
      best.push_back({whole(entry, "score"), member(entry, "date", Json::value_t::string, "text")});
      if (entry.contains("run")) best.back().run = static_cast<std::uint64_t>(whole(entry, "run"));
    }
    std::ranges::sort(best, {},
                      [](const HighScore& entry) { return std::pair(-entry.score, std::string_view(entry.date)); });
  }
}

Json written(const ScoresByPreset& from) {
  Json presets = Json::object();
  for (const auto& [preset, best] : from) {
    Json& list = presets[preset] = Json::array();
    for (const HighScore& entry : best) {
      list.push_back({{"score", entry.score}, {"date", entry.date}});
      if (entry.run != 0) list.back()["run"] = entry.run;
    }
  }
  return {{"presets", std::move(presets)}};
}

// The caller holds the folder's lock.
template <class Contents>
Contents read_or_set_aside(const fs::path& path) {
  if (!is_present(path)) return {};
  const std::string text = read_file(path, largest_file);
  std::int64_t version = 0;
  try {
    const Json json = Json::parse(text, nullptr, true, true);
    version = whole(json, "format");
    if (version <= format) {
      Contents contents;
      read(json, contents);
      return contents;
    }
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    set_aside(path, cause.substr(cause.find("] ") + 2));
    return {};
  } catch (const Error& error) {
    set_aside(path, error.what());
    return {};
  }
  fail("{}: a newer release wrote it, in format {}; this one reads format {}", path.string(), version, format);
}

template <class Contents>
Contents load(const fs::path& path) {
  if (!is_present(path)) return {};
  const FolderLock lock(path.parent_path());
  return read_or_set_aside<Contents>(path);
}

template <class Contents>
void change_file(const fs::path& path, FunctionRef<void(Contents&)> change) {
  const FolderLock lock(path.parent_path());
  auto contents = read_or_set_aside<Contents>(path);
  change(contents);
  Json json = written(contents);
  json["format"] = format;
  write_file(path, json.dump(2, ' ', false, Json::error_handler_t::replace));
}

std::string today() {
  const std::tm local = local_time(std::time(nullptr));
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d", &local);
  return text.data();
}

}  // namespace

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

fs::path free_damaged_name(const fs::path& path) {
  fs::path name;
  for (int number = 1; name.empty() || is_present(name); ++number) {
    name = fmt::format("{}.damaged-{}", path.string(), number);
  }
  return name;
}

void set_aside(const fs::path& path, std::string_view cause) {
  const fs::path aside = free_damaged_name(path);
  std::error_code problem;
  fs::rename(path, aside, problem);
  if (problem) fail("{}: {}; it cannot be set aside: {}", path.string(), cause, problem.message());
  warn(fmt::format("{}: {}; it is kept as {}", path.string(), cause, aside.filename().string()));
}

fs::path preferences_file() { return config_folder() / "preferences.json"; }
fs::path pad_preferences_file() { return config_folder() / "gamepads.json"; }
fs::path bindings_file(std::string_view game) { return config_folder() / game / "bindings.json"; }
fs::path scores_file(std::string_view game) { return data_folder() / game / "scores.json"; }
fs::path last_replay_file(std::string_view game) { return data_folder() / game / "last-replay.jsonl"; }

Preferences load_preferences() { return load<Preferences>(preferences_file()); }

void change_preferences(FunctionRef<void(Preferences&)> change) { change_file(preferences_file(), change); }

PadPreferences load_pad_preferences() { return load<PadPreferences>(pad_preferences_file()); }

void change_pad_preferences(FunctionRef<void(PadPreferences&)> change) { change_file(pad_preferences_file(), change); }

KeysByTable load_bindings(std::string_view game) { return load<KeysByTable>(bindings_file(game)); }

void change_bindings(std::string_view game, FunctionRef<void(KeysByTable&)> change) {
  change_file(bindings_file(game), change);
}

HighScores load_scores(std::string_view game, std::string_view preset) {
  return {.best = load<ScoresByPreset>(scores_file(game))[std::string(preset)]};
}

HighScores add_score(std::string_view game, std::string_view preset, std::int64_t score, std::uint64_t run) {
  HighScores scores;
  change_file<ScoresByPreset>(scores_file(game), [&](ScoresByPreset& presets) {
    std::vector<HighScore>& best = presets[std::string(preset)];
    if (const auto earlier = std::ranges::find(best, run, &HighScore::run); run != 0 && earlier != best.end()) {
      score = std::max(score, earlier->score);
      best.erase(earlier);
    }
    const auto place = std::ranges::upper_bound(best, score, std::greater(), &HighScore::score);
    scores.newest = place - best.begin();
    best.insert(place, {score, today(), run});
    if (best.size() > HighScores::most) best.pop_back();
    scores.best = best;
  });
  return scores;
}

}  // namespace salvo
