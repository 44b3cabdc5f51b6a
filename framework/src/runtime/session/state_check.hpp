#pragma once

#include <salvo/runtime/session.hpp>

namespace salvo {

// Catches a member that is missing from `fields`. A second game, restored from the first every half second, is given
// the same input and must stay the same.
class StateCheck {
 public:
  explicit StateCheck(const Session& session);

  void after_tick(const Session& session);  // throws an Error that names the first field that differs

 private:
  void restore_from(const Session& session);

  Session copy_;
  Snapshot snapshot_;
};

}  // namespace salvo
