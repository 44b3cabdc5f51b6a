#include "runtime/session/state_check.hpp"

#include <salvo/core/error.hpp>
#include <salvo/core/profile.hpp>

#include "runtime/fields/state_hash.hpp"

namespace salvo {

StateCheck::StateCheck(const Session& session) : copy_(session.rules(), {.settings = session.next_settings()}) {
  restore_from(session);
}

void StateCheck::restore_from(const Session& session) {
  session.save(snapshot_);
  copy_.restore(snapshot_);
}

void StateCheck::after_tick(const Session& session) {
  const Zone zone("check state");
  const bool rewound_or_tuned =
      copy_.tick() + 1 != session.tick() || &copy_.next_settings() != &session.next_settings();
  if (!rewound_or_tuned) {
    copy_.step(session.last_input());
    if (copy_.hash() != session.hash()) {
      fail("tick {}: '{}' differs in a game restored at tick {}; is a member that it depends on missing from `fields`?",
           session.tick(), first_difference(session, copy_), snapshot_.tick());
    }
  }
  if (rewound_or_tuned || session.tick() % (ticks_per_second / 2) == 0) restore_from(session);
}

}  // namespace salvo
