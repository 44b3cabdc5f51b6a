#pragma once

#include <salvo/app/play.hpp>

namespace salvo {

// The input of --press and --point.
class Script {
 public:
  Script(const PlayOptions& options, const Input& input);  // an unknown action is an Error

  void feed(Session& session);  // before each tick
  std::uint64_t ticks() const;  // that it takes to do it all

 private:
  std::vector<PlayOptions::Press> presses_;  // by tick
  std::vector<PlayOptions::Point> points_;
  std::vector<std::uint64_t> held_until_;  // for each action; 0 when it is not held
};

}  // namespace salvo
