#pragma once

#include <salvo/runtime/session.hpp>
#include <vector>

namespace salvo {

// Each pool's count, memory, and spawns and deaths in a second of the game.
class PoolsPanel {
 public:
  void show(const Session& session);

 private:
  struct Counts {
    double spawned = 0, died = 0;
  };

  void measure(const Session& session);

  std::uint32_t measured_at_ = 0;
  std::vector<Counts> totals_, rates_;
};

}  // namespace salvo
