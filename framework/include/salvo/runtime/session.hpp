// One game running, with no window. Tests and benchmarks drive it directly:
//
//   salvo::Session session(rules, {.seed = 1, .settings = rules.settings("classic")});
//   session.hold("left");
//   session.run(60);
//   EXPECT_LT(session.game<Shooter>().hero.x, 100);
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <salvo/detail/pages.hpp>
#include <salvo/detail/time_scale.hpp>
#include <salvo/runtime/rules.hpp>
#include <span>
#include <string>
#include <vector>

namespace salvo {

// "confirm" leads from title and over to playing. "pause" goes between playing and paused. "restart" starts afresh.
enum class Phase { title, playing, paused, over };
inline std::span<const std::string_view> enum_names(Phase) {
  static constexpr std::array<std::string_view, 4> names{"title", "playing", "paused", "over"};
  return names;
}

struct SessionOptions {
  std::uint64_t seed = 1;
  AnySettings settings;  // the game's defaults when left out
  bool title = false;    // start on the title screen, not playing
  bool autoplay = false;
  bool tuned = false;             // no game sets a high score
  AnySettings preset;             // only a game with these settings sets one; `settings` when left out
  int players = 1;                // how many are present at the start
  AnySettings progress, choices;  // the T of the game's Progress<T> and Choices<T>; their defaults when left out
};

// All that one tick is told from outside.
struct TickInput {
  std::span<const Input::Change> changes;
  std::optional<vec2> pointer;
  std::optional<vec2> resting;  // where the pointer lies, when it has not moved there
  Carried replaced;             // new progress or choices
};

struct NamedPool {
  std::string name;  // as in `fields`, with dots for nesting
  PoolBase* pool = nullptr;
};

// What a field that is marked `clip` or `sound` holds.
struct AssetName {
  std::string name;
  bool sound = false;
};

// A session at one tick. Saving into a used snapshot reuses its memory.
class Snapshot {
 public:
  std::uint64_t tick() const { return tick_; }
  std::size_t bytes() const { return memory_.size(); }

 private:
  friend class Session;

  std::uint64_t tick_ = 0;
  Pages memory_;
  detail::TickContext context_;
  std::shared_ptr<const AnySettings> settings_, next_settings_;
};

class Session {
 public:
  explicit Session(Rules rules, const SessionOptions& options = {});

  // The players, counted from 0. What is done here waits, in order, for the next tick, and a replay records it.
  void join(int player);
  void leave(int player);  // which lets go of all that they hold; the first player never leaves
  void hold(std::string_view action, int level = Input::full, int player = 0);  // until it is released
  void release(std::string_view action, int player = 0) { hold(action, 0, player); }
  void tap(std::string_view action, int player = 0);  // a press and a release
  void point(vec2 position) { pointer_ = position; }
  void rest(vec2 position) { resting_ = position; }  // the pointer lies here, but has not moved
  // New values for the game's `progress` or `choices`, as from a screen between runs. An empty one is left alone.
  void replace(const Carried& values);
  void set_autoplay(bool on);

  void step();  // runs one tick
  void run(std::uint64_t ticks);
  void step(const TickInput& input);  // runs one tick on recorded input, and drops what the player did

  // Applies from the next tick, but for settings marked `restart`, which wait for the next game.
  void tune(const AnySettings& settings);
  void forfeit() { forfeited_ = true; }  // the game in hand sets no high score

  const Rules& rules() const { return rules_; }
  std::uint64_t seed() const { return seed_; }
  std::uint64_t tick() const { return state_.tick; }  // ticks run, in every phase
  std::uint32_t now() const { return state_.now; }    // the world's clock
  bool moving() const { return state_.moving; }       // the last tick moved the world's clock, so drawing may blend
  // For FrameInfo::alpha: how much of the game's last tick to draw, `alpha` of the way to the session's next.
  float blend(float alpha) const { return state_.moving ? std::min(state_.time_scale.drawn(alpha), 1.0F) : 1; }
  const detail::TimeScale& time_scale() const { return state_.time_scale; }
  Phase phase() const { return state_.phase; }
  Phase next_phase() const;  // once the next tick has followed what the player has done since the last
  std::int64_t score() const { return state_.score; }
  vec2 view() const { return state_.view; }
  bool autoplay() const { return autoplay_; }
  bool fair() const { return !forfeited_ && !tuned_; }  // this game was not tuned, rewound or autoplayed
  const Input& input() const { return inputs_.front(); }
  std::span<const Input> players() const { return inputs_; }  // as many as the game has, present or not
  bool present(int player) const;                             // counting a join or a leave that waits for the next tick
  int players_present() const;                                // in the last tick
  // The game's, or those that wait to replace them. Each is empty if the game has none.
  AnySettings progress() const;
  AnySettings choices() const;
  TickInput last_input() const;               // what the last tick was told, less all that changed nothing
  const Cues& cues() const { return cues_; }  // the last tick's
  const Ui& ui() const { return *ui_; }       // as the last tick left it
  const AnySettings& settings() const { return *settings_; }            // in force
  const AnySettings& next_settings() const { return *next_settings_; }  // as last tuned
  std::span<const NamedPool> pools() const { return pools_; }
  std::span<const AssetName> asset_names() const { return asset_names_; }  // in the state, outside its pools

  // The game itself. A restart or a restore replaces it, and its pools.
  template <class Game>
  Game& game() {
    return dynamic_cast<detail::GameOf<Game>&>(*game_).game;
  }
  template <class Game>
  const Game& game() const {
    return dynamic_cast<const detail::GameOf<Game>&>(*game_).game;
  }
  void visit_game(Fields& f) const { game_->fields(f); }
  bool has_unlisted_members() const;  // judged by the gaps between those in `fields`; one hidden in padding is missed
  void visit(Fields& f) const;        // the whole state: the session's own, then the game's
  // The same without further players and the time scale while they are not in use, so that they change no hash.
  void visit_in_use(Fields& f) const;

  std::uint64_t hash() const;         // of the whole state, but not of the settings
  std::string json() const;           // what --state writes
  std::size_t snapshot_size() const;  // the memory that `save` takes for a new snapshot
  void save(Snapshot& snapshot) const;
  void restore(const Snapshot& snapshot);  // into a fresh Game{}

 private:
  friend class SavedRun;

  struct State {
    std::uint64_t tick = 0;
    Phase phase = Phase::title;
    std::int64_t score = 0;
    std::uint32_t now = 0;
    bool moving = false;
    bool retuned = false;  // on the title screen
    vec2 view{0};
    Random random, cosmetic;
    detail::TimeScale time_scale;
  };

  void visit_state(Fields& f, bool with_unused) const;
  void check_player(int player) const;
  void check_types(const Carried& values) const;
  void ask_autoplayer();
  void begin_input(const TickInput& input);
  void apply(Input::Change change);
  void start_game(const Carried& carried);
  void advance();
  bool follow_menu_actions();
  void return_to_title();
  void begin_pools();
  void play_tick();
  Tick make_tick();
  void survey_state();  // finds its pools and its names of assets
  void clear_for_saved_run();
  void take_up_saved_run(std::span<const std::string> saved_actions, const std::optional<std::string>& music);

  Rules rules_;
  std::uint64_t seed_;
  std::shared_ptr<const AnySettings> settings_, next_settings_, preset_;
  mutable State state_;                // `fields` serves readers and writers alike
  mutable std::vector<Input> inputs_;  // by player
  std::unique_ptr<AnyGame> game_;
  std::vector<NamedPool> pools_;
  std::vector<AssetName> asset_names_;
  std::shared_ptr<Ui> ui_;  // its only owner; a shared_ptr needs no more than the name
  Cues cues_;
  std::optional<Cues> first_cues_;    // from the first game's `start`, kept until its play begins
  std::optional<std::string> music_;  // that this game asked for last, for a saved run to ask again
  detail::TickContext context_;

  std::vector<Input::Change> waiting_;
  std::optional<vec2> pointer_, resting_;
  Carried replacing_;
  std::vector<std::vector<std::uint8_t>> held_levels_;  // by player and action
  std::vector<Controls> controls_;                      // the autoplayer's, by player
  std::vector<Input::Change> last_changes_;
  TickInput last_input_;  // but for its changes
  bool autoplay_ = false;
  bool forfeited_ = false;
  bool tuned_ = false;
};

}  // namespace salvo
