#pragma once

#include <salvo/runtime/session.hpp>

#include "input/bindings.hpp"
#include "platform/events.hpp"

namespace salvo {

// Turns what happens to keys, the pointer and gamepads into the actions of a session's player.
class Players {
 public:
  explicit Players(const Rules& rules) : bindings_(rules.actions) {}

  // Actions follow their controls in every phase, so none sticks. Those that change the phase are the shell's to send.
  void handle(const Event& event, Session& session);
  void release_all(Session& session) const;

  Bindings& bindings() { return bindings_; }
  const Bindings& bindings() const { return bindings_; }

 private:
  Bindings bindings_;
};

}  // namespace salvo
