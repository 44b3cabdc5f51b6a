#include "shell/score_keeper.hpp"

#include <utility>

#include "core/warning.hpp"
#include "shell/saved_game.hpp"

namespace salvo {

ScoreKeeper::ScoreKeeper(std::string game, std::string preset, bool stored, SavedGame* saved_game)
    : game_(std::move(game)), preset_(std::move(preset)), stored_(stored), saved_game_(saved_game) {
  if (stored_) or_warn([&] { table_ = load_scores(game_, preset_); });
}

void ScoreKeeper::use_table(const std::optional<std::string>& name) {
  const auto key = name ? std::optional(name->empty() ? preset_ : preset_ + '/' + *name) : std::nullopt;
  if (std::exchange(key_, key) == key) return;
  table_ = {};
  if (stored_ && key_) or_warn([&] { table_ = load_scores(game_, *key_); });
}

void ScoreKeeper::follow(const Session& session) {
  if (!stored_ || session.phase() == Phase::title) return;
  fair_ = session.fair();
  if (saved_game_ != nullptr) saved_game_->set_score_table(key_);
  score_ = saved_game_ != nullptr && session.phase() != Phase::over ? 0 : session.score();
}

void ScoreKeeper::finish() {
  const std::int64_t score = std::exchange(score_, 0);
  table_.newest = HighScores::most;
  const bool ranked = fair_ && key_;
  outcome_ = ranked ? Outcome::ranked : Outcome::unranked;
  const std::uint64_t run = saved_game_ != nullptr ? saved_game_->label().id : 0;
  if (ranked && score > 0) {
    if (!or_warn([&] { table_ = add_score(game_, *key_, score, run); })) outcome_ = Outcome::unsaved;
  } else if (run != 0 && key_) {
    or_warn([&] { table_ = load_scores(game_, *key_); });  // a run may have been given up since
  }
}

std::int64_t best_score(std::string_view game, std::string_view preset) {
  HighScores scores;
  or_warn([&] { scores = load_scores(game, preset); });
  return scores.best.empty() ? 0 : scores.best.front().score;
}

}  // namespace salvo
