#include "shell/score_keeper.hpp"

#include <utility>

#include "core/warning.hpp"

namespace salvo {

ScoreKeeper::ScoreKeeper(std::string game, std::string preset, bool stored)
    : game_(std::move(game)), preset_(std::move(preset)), stored_(stored) {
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
  score_ = session.score();
}

void ScoreKeeper::finish() {
  const std::int64_t score = std::exchange(score_, 0);
  table_.newest = HighScores::most;
  const bool ranked = fair_ && key_;
  outcome_ = ranked ? Outcome::ranked : Outcome::unranked;
  if (ranked && score > 0 && !or_warn([&] { table_ = add_score(game_, *key_, score); })) outcome_ = Outcome::unsaved;
}

std::int64_t best_score(std::string_view game, std::string_view preset) {
  HighScores scores;
  or_warn([&] { scores = load_scores(game, preset); });
  return scores.best.empty() ? 0 : scores.best.front().score;
}

}  // namespace salvo
