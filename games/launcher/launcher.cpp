#include "launcher/launcher.hpp"

#include <algorithm>
#include <deque>

#include "host/host.hpp"
#include "host/launch.hpp"
#include "launcher/preview.hpp"
#include "platform/asset_folder.hpp"
#include "shell/options.hpp"
#include "shell/score_keeper.hpp"
#include "shell/stock_messages.hpp"
#include "ui/navigator.hpp"

namespace launcher {
namespace {

using namespace salvo;
using namespace salvo::menu_colors;

constexpr vec2 page{1066, 600};
constexpr float gallery_width = 1010, gallery_top = -168;
constexpr float card_gap = 16, card_rim = 6, caption_height = 104;
constexpr float tallest_picture = 240;

struct Card {
  explicit Card(const Playable& game) : preview(game) {}

  const std::vector<Preset>& presets() const { return preview.game().rules.presets; }

  Preview preview;
  Rect picture;
  std::size_t preset = 0;
  std::int64_t best = 0;
};

float pixels_per_unit(ivec2 pixels) {
  return std::max(0.01F, std::min(vec2(pixels).x / page.x, vec2(pixels).y / page.y));
}

// Bullets that spiral slowly out from behind the heading.
void draw_backdrop(Canvas& c, double seconds) {
  constexpr int arms = 9, bullets = 44;
  const auto drift = static_cast<float>(std::fmod(seconds * 0.5, 1.0));
  const auto turn = static_cast<float>(std::fmod(seconds * 2, 360.0));
  const vec2 source = c.view().center() - vec2(0, 240);
  c.clear(night);
  for (int arm = 0; arm < arms; ++arm) {
    const Color color = arm % 3 == 0 ? Color::rgb(0xff52b0) : arm % 3 == 1 ? cyan : Color::rgb(0x9654e6);
    for (int bullet = 0; bullet < bullets; ++bullet) {
      const float age = (static_cast<float>(bullet) + drift) / bullets;
      const vec2 way = direction(turn + static_cast<float>(arm) * 360 / arms + age * 110);
      c.circle(source + way * (90 + 800 * age), 1.5F + 4.5F * age, color.faded(std::min(0.3F, 1.6F * age * (1 - age))));
    }
  }
}

class Launcher final : public Scene {
 public:
  Launcher(Host& host, std::vector<Playable> games) : host_(host), games_(std::move(games)) {
    for (const Playable& game : games_) cards_.emplace_back(game);
    lay_out();
    open_menus();
  }

  Art& art() override { return art_; }
  vec2 view(ivec2 pixels) const override { return vec2(pixels) / pixels_per_unit(pixels); }
  bool done() const override { return done_; }

  void resume() override {
    host_.window()->set_title("Salvo");
    open_menus();
  }

  void update(const FrameTime& time, std::span<const Event> events) override {
    seconds_ += time.seconds;
    alpha_ = time.alpha;
    for (const Event& event : events) {
      options_->handle(event);
      sounds_->play(navigator_->handle(navigator_->command_for(event), event.position, view(host_.pixels()),
                                       [&](Menu& menu) { screen(menu); }));
      if (std::exchange(picked_, false)) return play_selected();
    }
    for (Card& card : cards_) {
      // Only one showcase runs at a time, and a slow one slows down instead of holding up the menu.
      card.preview.show(&card == &selected() ? card.preset : 0);
      Messages& own = card.preview.messages();
      const std::string& language = options_->messages().language();
      if (own.language() != language) own.set_language(own.speaks(language) ? language : own.languages().front());
      card.preview.advance(std::min(time.ticks, 3), time.alpha);
    }
  }

  void draw(Canvas& canvas) override {
    for (Card& card : cards_) {
      // Art shimmers when it is drawn this small, so the picture that is looked at is drawn larger and scaled down.
      const ivec2 pixels(card.picture.size() * pixels_per_unit(host_.pixels()) + 1.0F);
      card.preview.render(host_.renderer(), &card == &selected() && pixels.y < 500 ? 2 * pixels : pixels, alpha_);
    }
    draw_backdrop(canvas, seconds_);
    navigator_->draw(canvas, [&](Menu& menu) { screen(menu); });
  }

 private:
  Card& selected() { return cards_[selected_]; }

  // In one row, all equally high, and each in its game's own shape.
  void lay_out() {
    const float between = (card_gap + 2 * card_rim) * static_cast<float>(cards_.size() - 1);
    float aspects = 0;
    for (const Card& card : cards_) aspects += card.preview.aspect();
    const float height = std::min(tallest_picture, (gallery_width - between) / aspects);
    float x = -(height * aspects + between) / 2;
    for (Card& card : cards_) {
      card.picture = {x, gallery_top, height * card.preview.aspect(), height};
      x += card.picture.width + card_gap + 2 * card_rim;
    }
  }

  // Also after each game, which may have changed the preferences and the scores.
  void open_menus() {
    Options::Setup setup{.window = host_.window(), .assets = find_assets("share/salvo/launcher")};
    for (Card& card : cards_) {
      for (const std::string& tag : card.preview.messages().languages()) setup.more_languages.push_back(tag);
    }
    sounds_.emplace(AssetFiles(setup.assets) / "sounds", silent_ ? std::nullopt : std::optional(SoundOutput::speakers));
    silent_ = sounds_->player() == nullptr;
    options_.emplace(setup, *sounds_);
    navigator_.emplace(options_->messages(), page);
    for (Card& card : cards_) choose_preset(card, 0);
  }

  static void choose_preset(Card& card, int step) {
    card.preset = (card.preset + card.presets().size() + step) % card.presets().size();
    card.best = best_score(card.preview.game().rules.id, card.presets()[card.preset].name);
  }

  void play_selected() {
    sounds_.reset();  // the game opens the sound device for itself
    host_.window()->set_title(selected().preview.game().rules.title);
    push_game(host_, selected().preview.game(),
              {.preset = selected().presets()[selected().preset].name, .show = {.mute = silent_}});
  }

  void screen(Menu& menu) {
    if (!in_options_) {
      gallery_screen(menu);
    } else if (options_->screen(menu, false) == Options::Result::back) {
      in_options_ = false;
      navigator_->focus(2);
    }
  }

  void gallery_screen(Menu& menu) {
    const Messages& say = menu.messages();
    menu.heading({0, -250}, "SALVO", 60);
    menu.text({0, -201}, say("tagline"), {.size = 17, .color = steel, .align = align::center});
    for (std::size_t index = 0; index < cards_.size(); ++index) {
      if (menu.pointing_at(frame_of(cards_[index]))) selected_ = index;
    }
    for (Card& card : cards_) draw_card(menu, card);

    Card& card = selected();
    const Menu::Item game = menu.item({card.picture.x, card.picture.y, card.picture.width, card.picture.height + 68});
    const Menu::Item mode = menu.option(preset_area(card), "", preset_name(card));
    if (mode.step != 0) choose_preset(card, mode.step);
    selected_ = (selected_ + cards_.size() + game.step) % cards_.size();
    picked_ = game.chosen || mode.chosen;

    const Messages& own = card.preview.messages();
    const float below = frame_of(card).max().y;
    if (own.has("tagline")) {
      menu.text({0, below + 27}, own("tagline"), {.size = 19, .color = cream, .align = align::center}, 900);
    }
    if (menu.button(Rect::around({-90, 232}, {160, 34}), say("menu.options"))) {
      in_options_ = true;
      navigator_->focus(0);
    }
    if (menu.button(Rect::around({90, 232}, {160, 34}), say("menu.quit"))) done_ = true;
    if (menu.back()) navigator_->focus(3);
    menu.box(Rect::around({0, 279}, {620, 24}), night.faded(0.85F), {.radius = 12});
    menu.text({0, 279}, say(host_.devices().using_pad() ? "help_pad" : "help"),
              {.size = 13, .color = steel.faded(0.8F), .align = align::center}, 600);
  }

  static Rect frame_of(const Card& card) {
    return Rect{card.picture.x, card.picture.y, card.picture.width, card.picture.height + caption_height}.grown(
        card_rim);
  }
  static Rect preset_area(const Card& card) {
    return {card.picture.x, card.picture.max().y + 70, card.picture.width, 34};
  }
  static std::string preset_name(Card& card) {
    return display_name(card.preview.messages(), "preset", card.presets()[card.preset].name);
  }

  void draw_card(Menu& menu, Card& card) {
    const bool lit = &card == &selected();
    const Messages& say = card.preview.messages();
    const vec2 foot{card.picture.center().x, card.picture.max().y};
    if (lit) menu.box(frame_of(card).grown(3), menu.focus() == 0 ? gold : steel.faded(0.5F), {.radius = 14});
    menu.box(frame_of(card), lit ? slate : dusk, {.radius = 11});
    if (const auto picture = card.preview.picture()) menu.picture(*picture, card.picture);
    menu.text(foot + vec2(0, 24), say.has("title") ? say("title").view() : card.preview.game().rules.title,
              {.size = 24, .color = lit ? gold : cream, .align = align::center, .bold = true}, card.picture.width);
    menu.text(foot + vec2(0, 52), card.best > 0 ? say("menu.best", card.best) : menu.messages()("unplayed"),
              {.size = 14, .color = card.best > 0 ? cyan : steel.faded(0.55F), .align = align::center},
              card.picture.width);
    if (!lit) menu.text(preset_area(card).center(), preset_name(card), {.color = steel, .align = align::center});
  }

  Host& host_;
  std::vector<Playable> games_;
  Art art_;
  std::deque<Card> cards_;
  std::optional<Sounds> sounds_;
  std::optional<Options> options_;
  std::optional<Navigator> navigator_;
  std::size_t selected_ = 0;
  double seconds_ = 0;
  float alpha_ = 1;
  bool silent_ = false;  // once the sound device has failed, it is not tried again
  bool in_options_ = false;
  bool picked_ = false;
  bool done_ = false;
};

}  // namespace

void run(std::vector<Playable> games, const Tools* tools) {
  auto host = std::make_shared<Host>(HostOptions{.tools = tools});
  host->push(std::make_unique<Launcher>(*host, std::move(games)));
  run_to_end(std::move(host));
}

}  // namespace launcher
