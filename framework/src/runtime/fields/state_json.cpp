#include <fmt/format.h>
#include <fmt/ranges.h>

#include <salvo/detail/pool_base.hpp>
#include <salvo/runtime/session.hpp>

#include "runtime/fields/field_tree.hpp"
#include "runtime/fields/value_text.hpp"

namespace salvo {

std::string Session::json() const {
  FieldTree all;
  all.add("game", quoted_text(rules_.id));
  all.add("seed", std::to_string(seed_));
  all.add("tick", std::to_string(tick()));
  all.add("phase", quoted_text(enum_names(phase())[static_cast<int>(phase())]));
  all.add("score", std::to_string(score()));
  all.add("hash", fmt::format("\"{:016x}\"", hash()));
  if (rules_.players > 1) {
    std::vector<int> numbers;  // from 1, as on the command line
    for (int player = 0; player < rules_.players; ++player) {
      if (inputs_[player].present()) numbers.push_back(player + 1);
    }
    all.add("players", fmt::format("[{}]", fmt::join(numbers, ", ")));
  }
  if (time_scale().in_use()) {
    all.add("time_scale", fmt::format("{}", time_scale().scale()));
    all.add("hit_stop_ticks", std::to_string(time_scale().frozen_ticks()));
  }

  FieldTree& counts = all.members.emplace_back(FieldTree{.name = "pools"});
  for (const auto& [name, pool] : pools_) {
    counts.add(name, fmt::format(R"({{"live": {}, "spawned": {}, "refused": {}}})", pool->size(), pool->spawned(),
                                 pool->refused()));
  }
  all.members.emplace_back(tree_of([&](Fields& f) { visit_game(f); })).name = "state";
  return to_json(all, 2) + '\n';
}

}  // namespace salvo
