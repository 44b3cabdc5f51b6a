#include <algorithm>
#include <salvo/core/error.hpp>
#include <salvo/core/profile.hpp>
#include <salvo/detail/pool_base.hpp>
#include <salvo/runtime/session.hpp>

#include "core/float_mode.hpp"
#include "runtime/fields/field_walker.hpp"

namespace salvo {
namespace {

std::vector<std::string> action_names(const Rules& rules) {
  std::vector<std::string> names(rules.actions.size());
  std::ranges::transform(rules.actions, names.begin(), &Action::name);
  return names;
}

// The phase that a press of `action` leads to, if it is one of the three that change the phase.
std::optional<Phase> phase_after(Phase phase, std::string_view action) {
  const bool in_game = phase == Phase::playing || phase == Phase::paused;
  if (action == "restart" || (action == "confirm" && !in_game)) return Phase::playing;
  if (action == "pause" && in_game) return phase == Phase::playing ? Phase::paused : Phase::playing;
  return std::nullopt;
}

// Keeps the lists of pools and of assets' names true. It changes only what differs, so a steady tick allocates nothing.
class StateSurvey final : public FieldWalker {
 public:
  StateSurvey(std::vector<NamedPool>& pools, std::vector<AssetName>& names) : pools_(pools), names_(names) {}

  void finish() {
    pools_.resize(pools_found_);
    names_.resize(names_found_);
  }

 private:
  void on_value(std::string_view name, Value value, const FieldInfo& info) override {
    std::string** text = info.clip || info.sound ? std::get_if<std::string*>(&value) : nullptr;
    plain_item_ = name.empty() && !text;
    if (!text) return;
    if (names_found_ == names_.size()) names_.emplace_back();
    names_[names_found_].name = **text;
    names_[names_found_++].sound = info.sound;
  }
  void on_list(std::string_view name, const List& list, const FieldInfo&) override {
    Level level(*this, name);
    plain_item_ = false;
    for (std::size_t index = 0; index < list.size && !plain_item_; ++index) level.visit_item(list, index);
    plain_item_ = false;
  }
  void on_pool(std::string_view name, PoolBase& pool) override {
    if (pools_found_ == pools_.size()) pools_.emplace_back();
    if (pools_[pools_found_].pool != &pool) pools_[pools_found_] = {path(name), &pool};
    ++pools_found_;
  }

  std::vector<NamedPool>& pools_;
  std::vector<AssetName>& names_;
  std::size_t pools_found_ = 0, names_found_ = 0;
  bool plain_item_ = false;  // then the rest of its list is plain too
};

}  // namespace

Session::Session(Rules rules, const SessionOptions& options)
    : rules_(std::move(rules)),
      seed_(options.seed),
      next_settings_(std::make_shared<AnySettings>(options.settings.empty() ? rules_.settings() : options.settings)),
      preset_(options.preset.empty() ? next_settings_ : std::make_shared<AnySettings>(options.preset)),
      state_{.random = Random(options.seed, 0), .cosmetic = Random(options.seed, 1)},
      input_(action_names(rules_)),
      player_levels_(rules_.actions.size()),
      tuned_(options.tuned) {
  if (!next_settings_->same_type(rules_.settings())) fail("these are not the settings of {}", rules_.id);
  next_settings_->check();
  controls_.levels_.resize(rules_.actions.size());
  controls_.taps_.reserve(rules_.actions.size());
  waiting_.reserve(4 * rules_.actions.size());
  set_autoplay(options.autoplay);
  start_game();
  first_cues_ = cues_;
  if (options.title) state_.phase = Phase::title;
}

void Session::hold(std::string_view action, int level) {
  const Input::Change change{input_.index(action), static_cast<std::uint8_t>(std::clamp(level, 0, Input::full))};
  if (std::exchange(player_levels_[change.action], change.level) != change.level) waiting_.push_back(change);
}

void Session::tap(std::string_view action) {
  const std::uint8_t index = input_.index(action);
  waiting_.insert(waiting_.end(), {{index, 0}, {index, Input::full}, {index, player_levels_[index]}});
}

void Session::set_autoplay(bool on) {
  if (on && !rules_.has_autoplay) fail("{} has no autoplayer", rules_.id);
  autoplay_ = on;
}

void Session::run(std::uint64_t ticks) {
  for (; ticks > 0; --ticks) step();
}

void Session::step() {
  use_standard_float_mode();
  ask_autoplayer();
  input_.begin_tick();
  for (const Input::Change change : waiting_) input_.apply(change);
  waiting_.clear();
  // This also lets go of what was held at the tick that a rewind came back to.
  for (std::size_t index = 0; index < player_levels_.size(); ++index) {
    input_.apply({static_cast<std::uint8_t>(index), std::max(player_levels_[index], controls_.levels_[index])});
  }
  if (resting_ && !pointer_) input_.rest(*resting_);
  resting_.reset();
  if (pointer_) input_.point(*std::exchange(pointer_, std::nullopt));
  advance();
  if (autoplay_) forfeit();
}

void Session::step(const TickInput& input) {
  use_standard_float_mode();
  waiting_.clear();
  input_.begin_tick();
  for (const Input::Change change : input.changes) input_.apply(change);
  if (input.resting) input_.rest(*input.resting);
  if (input.pointer) input_.point(*input.pointer);
  advance();
  forfeit();
}

void Session::ask_autoplayer() {
  std::ranges::fill(controls_.levels_, 0);
  if (!autoplay_) return;
  if (state_.phase == Phase::title) tap("confirm");
  if (state_.phase != Phase::playing) return;

  const Zone zone("autoplay");
  controls_.input_ = &input_;
  controls_.now_ = state_.now;
  controls_.field_ = {0, 0, state_.view.x, state_.view.y};
  game_->autoplay(controls_, *settings_);
  for (const std::uint8_t action : controls_.taps_) tap(input_.actions()[action]);
  controls_.taps_.clear();
  if (controls_.pointer_) pointer_ = std::exchange(controls_.pointer_, std::nullopt);
}

void Session::advance() {
  const Zone zone("tick");
  cues_.clear();
  for (const NamedPool& named : pools_) named.pool->begin_tick();
  state_.moving = false;
  // The press that starts or resumes a game is not also played in it.
  const bool menu_action = follow_menu_actions();
  if (first_cues_ && state_.phase != Phase::title) cues_ = *std::exchange(first_cues_, std::nullopt);
  if (!menu_action && state_.phase == Phase::playing) {
    Tick t = make_tick();
    const detail::TickContext::Scope scope(context_);
    game_->tick(t, *settings_);
    check_float_mode();
    context_.end_tick();
    state_.moving = !t.clock_held;
    if (state_.moving) ++state_.now;
    if (t.finished) state_.phase = Phase::over;
    survey_state();
  }
  ++state_.tick;
}

bool Session::follow_menu_actions() {
  bool followed = false;
  for (const std::string_view action : input_.presses()) {
    const std::optional<Phase> next = phase_after(state_.phase, action);
    if (!next) continue;
    // The title shows a game that has started already. It is kept unless the settings have changed since.
    if (action != "pause" && (state_.phase != Phase::title || state_.retuned)) start_game();
    state_.phase = *next;
    followed = true;
  }
  return followed;
}

Phase Session::next_phase() const {
  std::array<std::uint8_t, 255> levels{};
  std::ranges::copy(input_.levels(), levels.begin());
  Phase phase = state_.phase;
  for (const auto [action, level] : waiting_) {
    const bool pressed = std::exchange(levels[action], level) == 0 && level > 0;
    if (pressed) phase = phase_after(phase, input_.actions()[action]).value_or(phase);
  }
  return phase;
}

void Session::start_game() {
  use_standard_float_mode();
  first_cues_.reset();
  settings_ = next_settings_;
  state_.phase = Phase::playing;
  state_.score = 0;
  state_.now = 0;
  state_.retuned = false;
  state_.view = rules_.view_for ? rules_.view_for(*settings_) : rules_.view;
  const bool has_area = state_.view.x > 0 && state_.view.y > 0;
  if (!has_area) fail("{}'s view has no area", rules_.id);
  forfeited_ = settings_ != preset_ && *settings_ != *preset_;
  pools_.clear();
  context_ = {};
  const detail::TickContext::Scope scope(context_);
  game_ = rules_.make();
  Tick t = make_tick();
  game_->start(t, *settings_);
  check_float_mode();
  survey_state();
  context_.end_tick();
}

Tick Session::make_tick() {
  return {.input = input_,
          .random = state_.random,
          .cosmetic = state_.cosmetic,
          .cues = cues_,
          .score = state_.score,
          .field = {0, 0, state_.view.x, state_.view.y},
          .now = state_.now};
}

void Session::survey_state() {
  StateSurvey survey(pools_, asset_names_);
  game_->fields(survey);
  survey.finish();
}

void Session::tune(const AnySettings& settings) {
  if (!settings.same_type(*settings_)) fail("these are not the settings of {}", rules_.id);
  settings.check();
  auto live = std::make_shared<AnySettings>(*settings_);
  live->take_live(settings);
  next_settings_ = std::make_shared<AnySettings>(settings);
  settings_ = std::move(live);
  forfeit();
  if (state_.phase == Phase::title) state_.retuned = true;
}

void Session::visit(Fields& f) const {
  f("tick", state_.tick);
  f("phase", state_.phase);
  f("score", state_.score);
  f("now", state_.now);
  f("moving", state_.moving);
  f("retuned", state_.retuned);
  f("view", state_.view);
  f("random", state_.random);
  f("cosmetic", state_.cosmetic);
  f("input", input_);
  f("state", *game_);
}

}  // namespace salvo
