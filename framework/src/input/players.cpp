#include "input/players.hpp"

namespace salvo {

void Players::handle(const Event& event, Session& session) {
  const bool pressed = event.kind == Event::Kind::press;
  if (event.kind == Event::Kind::pointer) session.point(event.position);
  if (pressed && event.control.starts_with("mouse_")) session.rest(event.position);
  if (!event.changes_level()) return;

  const bool pressed_in_play = pressed && session.next_phase() == Phase::playing;
  bindings_.set_level(event.control, event.level());
  for (const Bindings::Binding& binding : bindings_.all()) {
    if (!binding.has(event.control) || binding.action == "pause" || binding.action == "restart") continue;
    if (binding.action != "confirm" || pressed_in_play || binding.level() == 0) {
      session.hold(binding.action, binding.level());
    }
  }
}

void Players::release_all(Session& session) const {
  for (const Bindings::Binding& binding : bindings_.all()) session.release(binding.action);
}

}  // namespace salvo
