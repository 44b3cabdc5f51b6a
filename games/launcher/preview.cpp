#include "launcher/preview.hpp"

#include <salvo/app/menus.hpp>

namespace launcher {
namespace {

constexpr std::uint64_t head_start = 25 * salvo::ticks_per_second;  // games begin quietly
constexpr std::uint64_t longest = 70 * salvo::ticks_per_second;

}  // namespace

Preview::Preview(const salvo::Playable& game)
    : game_(&game), art_(game.art()), canvas_(art_, game.assets()), messages_(salvo::load_messages(game.assets())) {
  start();
  aspect_ = session_->view().x / session_->view().y;
}

void Preview::start() {
  const salvo::Rules& rules = game_->rules;
  session_.emplace(rules,
                   salvo::SessionOptions{
                       .seed = ++seed_, .settings = rules.settings(rules.presets[preset_].name), .autoplay = true});
  // Another preset may be a showcase, which fills at once and takes long to run ahead.
  if (preset_ == 0) session_->run(head_start);
}

void Preview::show(std::size_t preset) {
  if (std::exchange(preset_, preset) != preset) start();
}

void Preview::advance(int ticks) {
  session_->run(ticks);
  if (session_->phase() == salvo::Phase::over || session_->tick() > longest) start();
}

void Preview::render(salvo::gl::Renderer& renderer, salvo::ivec2 pixels, float alpha) {
  if (!target_ || target_->size() != pixels) target_.emplace(pixels);
  const salvo::FrameInfo info{.view = session_->view(),
                              .now = session_->now(),
                              .alpha = session_->moving() ? alpha : 1,
                              .messages = &messages_};
  renderer.draw(canvas_, *target_, info, [&] { game_->draw(*session_, canvas_); });
}

std::optional<salvo::Picture> Preview::picture() const {
  return target_ ? std::optional(target_->picture()) : std::nullopt;
}

}  // namespace launcher
