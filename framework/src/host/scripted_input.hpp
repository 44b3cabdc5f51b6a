#pragma once

#include <map>

#include "host/play_options.hpp"

namespace salvo {

// The input of --press and --point.
class ScriptedInput {
 public:
  ScriptedInput(const PlayOptions& options, const Input& input);  // an unknown action is an Error

  void feed(Session& session);  // before each tick
  std::uint64_t ticks() const;  // that it takes to do it all

 private:
  std::multimap<std::uint64_t, PlayOptions::Press> presses_;  // by tick, then as given
  std::map<std::uint64_t, vec2> points_;
  std::vector<std::uint64_t> held_until_;  // for each action; 0 when it is not held
};

}  // namespace salvo
