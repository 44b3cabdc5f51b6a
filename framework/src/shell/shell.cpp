#include "shell/shell.hpp"

#include <algorithm>
#include <salvo/draw/canvas.hpp>
#include <utility>

#include "core/warning.hpp"
#include "platform/controls.hpp"

namespace salvo {
namespace {

using Command = Menu::Command;

constexpr int mashing_ticks = 40;  // after a game ends, the keys that played it do nothing for this long

}  // namespace

Shell::Shell(Session& session, Players& players, const Devices& devices, Sounds& sounds, const ShellOptions& options)
    : session_(session),
      players_(players),
      bindings_(players.bindings()),
      devices_(devices),
      sounds_(sounds),
      options_(options),
      preferences_({options.window, options.headless, options.language, options.assets}, sounds),
      navigator_(preferences_.messages()),
      scores_(session.rules().id, options.preset, !options.headless && !options.replaying) {
  if (!options.headless) or_warn([&] { players.apply(load_bindings(session.rules().id)); });
  sounds_.start_theme();
}

void Shell::draw(Canvas& canvas) {
  follow();
  if (phase() == Phase::playing) return;
  has_emblem_ = canvas.art().find("emblem").has_value();
  navigator_.draw(canvas, [&](Menu& menu) { screen(menu); });
}

void Shell::follow() {
  if (tick_ == session_.tick()) return;
  tick_ = session_.tick();
  ticks_in_phase_ = std::min(ticks_in_phase_ + 1, mashing_ticks);
  if (entered_ != Phase::over || session_.phase() != Phase::over) scores_.follow(session_);
  if (entered_ != phase()) enter_phase();
}

void Shell::enter_phase() {
  entered_ = phase();
  ticks_in_phase_ = 0;
  open(Page::phase);
  if (entered_ != Phase::over) return;
  scores_.finish();
  sounds_.play(scores_.table().newest == 0 ? "menu_record" : "menu_over");
}

void Shell::open(Page page, int focus) {
  page_ = page;
  capturing_.reset();
  navigator_.focus(focus);
  sounds_.hush_music(page == Page::phase && (phase() == Phase::paused || phase() == Phase::over));
}

void Shell::carry_out(Request request) {
  if (request == Request::none) return;
  if (request != Request::resume) {
    scores_.finish();
    sounds_.start_theme();
  }
  session_.tap(request == Request::start ? "confirm" : request == Request::resume ? "pause" : "restart");
  enter_phase();
}

void Shell::pause() {
  if (phase() != Phase::playing) return;
  session_.tap("pause");
  enter_phase();
}

bool Shell::bound(std::string_view action, std::string_view control) const {
  const Bindings::Binding* binding = bindings_.find(action);
  return binding != nullptr && binding->has(control);
}

void Shell::handle(const Event& event) {
  follow();
  preferences_.handle(event);
  const Command usual = navigator_.command_for(event);
  if (options_.replaying) {
    leaving_ = leaving_ || usual == Command::back;
    return;
  }
  if (event.kind == Event::Kind::focus_lost || event.kind == Event::Kind::pad_lost) {
    if (!session_.autoplay()) pause();
    return;
  }
  const bool pressed = event.kind == Event::Kind::press;
  const auto presses = [&](std::string_view action) { return pressed && bound(action, event.control); };

  if (phase() == Phase::playing) {
    if (presses("pause")) pause();
  } else if (capturing_) {
    if (pressed) capture(event.control);
  } else if (page_ == Page::phase && phase() == Phase::paused && presses("pause")) {
    carry_out(Request::resume);
  } else if (page_ == Page::phase && phase() != Phase::title && presses("restart")) {
    carry_out(Request::restart);
  } else {
    Request request = Request::none;
    sounds_.play(navigator_.handle(command_for(event, usual), event.position, session_.view(),
                                   [&](Menu& menu) { request = screen(menu); }));
    carry_out(request);
  }
}

Command Shell::command_for(const Event& event, Command usual) const {
  const auto plays = [&](const Bindings::Binding& binding) {
    return binding.action != "confirm" && binding.has(event.control);
  };
  if (phase() == Phase::over && ticks_in_phase_ < mashing_ticks && std::ranges::any_of(bindings_.all(), plays)) {
    return Command::none;
  }
  if (usual != Command::none || event.kind != Event::Kind::press || device_of(event.control) == Device::mouse) {
    return usual;
  }
  for (const auto& [action, command] : {std::pair{"up", Command::up},
                                        {"down", Command::down},
                                        {"left", Command::left},
                                        {"right", Command::right},
                                        {"confirm", Command::choose}}) {
    if (bound(action, event.control)) return command;
  }
  return Command::none;
}

void Shell::capture(std::string_view control) {
  if (control == "f1" || control == "f11") return;  // the overlay's and full screen's
  const std::size_t action = *std::exchange(capturing_, std::nullopt);
  const bool cancelled = control == "escape" && bindings_.all()[action].action != "pause";
  sounds_.play(cancelled ? "menu_back" : "menu_choose");
  if (cancelled) return;
  bindings_.rebind(action, control);
  save_bindings();
}

void Shell::save_bindings() {
  bindings_unsaved_ =
      !or_warn([&] { change_bindings(session_.rules().id, [&](KeysByTable& stored) { players_.store(stored); }); });
}

}  // namespace salvo
