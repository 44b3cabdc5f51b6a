#include "app/shell.hpp"

#include <algorithm>
#include <salvo/draw/canvas.hpp>
#include <utility>

#include "app/sounds.hpp"
#include "app/warning.hpp"
#include "platform/controls.hpp"

namespace salvo {
namespace {

using Command = Menu::Command;

constexpr int mashing_ticks = 40;  // after a game ends, the keys that played it do nothing for this long

}  // namespace

Shell::Shell(const Rules& rules, const std::filesystem::path& assets, const ShellOptions& options)
    : options_(options),
      id_(rules.id),
      title_(rules.title),
      menus_({options.window, options.headless, options.mute, options.language, assets}),
      bindings_(rules.actions),
      scores_(rules.id, options.preset, !options.headless && !options.replaying) {
  if (!options.headless) or_warn([&] { bindings_.apply(load_bindings(id_)); });
}

void Shell::update(Session& session, std::span<const Event> events) {
  follow(session);
  for (const Signal& signal : menus_.read(events)) {
    if (!options_.replaying) {
      handle(session, signal);
    } else if (Menus::command_for(signal) == Command::back) {
      leaving_ = true;
    }
  }
}

void Shell::present(const Session& session) {
  follow(session);
  // The world's clock goes back for a new game, and in a rewind.
  if (session.now() < std::exchange(heard_until_, session.now())) menus_.sounds().stop_effects();
  menus_.sounds().pause_effects(frozen_ || session.phase() == Phase::paused);
  menus_.sounds().present(session.cues());
}

void Shell::freeze(bool frozen) {
  if (frozen != std::exchange(frozen_, frozen)) menus_.sounds().pause_effects(frozen || phase_ == Phase::paused);
}

void Shell::draw(const Session& session, Canvas& canvas) {
  follow(session);
  if (phase_ == Phase::playing) return;
  has_emblem_ = canvas.art().find("emblem").has_value();
  menus_.draw(canvas, [&](Menu& menu) { screen(menu); });
}

void Shell::follow(const Session& session) {
  if (tick_ == session.tick()) return;
  tick_ = session.tick();
  score_ = session.score();
  ticks_in_phase_ = std::min(ticks_in_phase_ + 1, mashing_ticks);
  if (phase_ != Phase::over || session.phase() != Phase::over) scores_.follow(session);
  if (phase_ != session.phase()) enter(session.phase());
}

void Shell::enter(Phase phase) {
  phase_ = phase;
  ticks_in_phase_ = 0;
  open(Page::phase);
  if (phase != Phase::over) return;
  scores_.finish();
  menus_.sounds().play(scores_.table().newest == 0 ? "menu_record" : "menu_over");
}

void Shell::open(Page page, int focus) {
  page_ = page;
  capturing_.reset();
  menus_.focus(focus);
  menus_.sounds().hush_music(page == Page::phase && (phase_ == Phase::paused || phase_ == Phase::over));
}

void Shell::grant(Session& session, Wish wish) {
  if (wish == Wish::none) return;
  if (wish != Wish::resume) {
    scores_.finish();
    menus_.sounds().start_theme();
  }
  session.tap(wish == Wish::start ? "confirm" : wish == Wish::resume ? "pause" : "restart");
  enter(Phase::playing);
}

void Shell::pause(Session& session) {
  if (phase_ != Phase::playing) return;
  session.tap("pause");
  enter(Phase::paused);
}

bool Shell::bound(std::string_view action, std::string_view control) const {
  const Bindings::Binding* binding = bindings_.find(action);
  return binding != nullptr && binding->has(control);
}

void Shell::handle(Session& session, const Signal& signal) {
  if (signal.kind == Signal::Kind::focus_lost || signal.kind == Signal::Kind::pad_lost) {
    if (!session.autoplay()) pause(session);
    return;
  }
  if (signal.kind == Signal::Kind::level) pass_on(session, signal);
  const auto presses = [&](std::string_view action) { return signal.pressed && bound(action, signal.control); };

  if (phase_ == Phase::playing) {
    if (presses("pause")) pause(session);
  } else if (capturing_) {
    if (signal.pressed) capture(signal.control);
  } else if (page_ == Page::phase && phase_ == Phase::paused && presses("pause")) {
    grant(session, Wish::resume);
  } else if (page_ == Page::phase && phase_ != Phase::title && presses("restart")) {
    grant(session, Wish::restart);
  } else {
    Wish wish = Wish::none;
    menus_.handle(command_for(signal), signal.position, session.view(), [&](Menu& menu) { wish = screen(menu); });
    grant(session, wish);
  }
  if (page_ != Page::controls) return;
  // A key that was held as it lost its action would otherwise never be let go.
  for (const Bindings::Binding& binding : bindings_.all()) session.release(binding.action);
}

// Actions follow their keys in every phase, so none sticks. Those that change the phase are the menus' to send.
void Shell::pass_on(Session& session, const Signal& signal) {
  bindings_.set_level(signal.control, signal.level);
  for (const Bindings::Binding& binding : bindings_.all()) {
    if (!binding.has(signal.control) || binding.action == "pause" || binding.action == "restart") continue;
    const bool in_play = signal.pressed && phase_ == Phase::playing;
    if (binding.action != "confirm" || in_play || binding.level() == 0) session.hold(binding.action, binding.level());
  }
}

Command Shell::command_for(const Signal& signal) const {
  const auto plays = [&](const Bindings::Binding& binding) {
    return binding.action != "confirm" && binding.has(signal.control);
  };
  if (phase_ == Phase::over && ticks_in_phase_ < mashing_ticks && std::ranges::any_of(bindings_.all(), plays)) {
    return Command::none;
  }
  const Command usual = Menus::command_for(signal);
  if (usual != Command::none || !signal.pressed || device_of(signal.control) == Device::mouse) return usual;
  for (const auto& [action, command] : {std::pair{"up", Command::up},
                                        {"down", Command::down},
                                        {"left", Command::left},
                                        {"right", Command::right},
                                        {"confirm", Command::choose}}) {
    if (bound(action, signal.control)) return command;
  }
  return Command::none;
}

void Shell::capture(std::string_view control) {
  if (control == "f1" || control == "f11") return;  // the overlay's and full screen's
  const std::size_t action = *std::exchange(capturing_, std::nullopt);
  const bool cancelled = control == "escape" && bindings_.all()[action].action != "pause";
  menus_.sounds().play(cancelled ? "menu_back" : "menu_choose");
  if (cancelled) return;
  bindings_.rebind(action, control);
  save_bindings();
}

void Shell::save_bindings() {
  bindings_unsaved_ = !or_warn([&] { change_bindings(id_, [&](KeysByAction& stored) { bindings_.store(stored); }); });
}

}  // namespace salvo
