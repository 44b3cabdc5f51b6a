// What a Ui holds. Input acts on the page that the player saw, which is the one that was laid out last:
//
//   press, point, tick ...  ->  build: the game's calls, which read what was done, and then layout
#pragma once

#include <array>
#include <cstdint>
#include <salvo/ui/ui.hpp>
#include <string>
#include <vector>

namespace salvo {

class Fields;
class Input;

// In the order of Input::ui_actions.
enum class UiKey { left, right, up, down, click, choose, back, next, scroll_up, scroll_down };

// A UiText's code, as a part of UiLook::words.
struct UiWords {
  std::uint32_t start = 0, size = 0;

  void fields(Fields& f);
};

// One box of the page. Its descendants follow it directly.
struct UiNode {
  enum class Kind { column, row, grid, space, heading, text, icon, pips, badge, keycaps, slider, toggle, stepper };
  enum class Skin { none, panel, button, entry, card, disc, stripe, highlight };

  Kind kind = Kind::space;
  Skin skin = Skin::none;
  vec2 wanted{0};        // its size; for a group, 0 suits the contents
  bool stretch = false;  // it takes the width that there is
  float gap = 0;
  vec2 padding{0};
  int columns = 1;
  int list = -1;  // a grid's place in UiState::lists
  UiWords words;
  UiTextStyle style;
  float value = 0;  // how full a slider or a toggle is, or how many pips are
  int count = 0;    // of pips
  bool marked = false;

  // The model sets these.
  int end = 0;          // the node after its last descendant
  int item = -1;        // that it is, or is a part of
  bool backed = false;  // it lies on a skin, not straight on the game
  bool hidden = false;  // scrolled out of sight
  Rect area;

  void fields(Fields& f);
};

// What is drawn. It is saved but not hashed, so that a change of words or icons leaves replays valid.
struct UiLook {
  std::vector<UiNode> nodes;
  std::string words;
  UiWords tooltip;  // of the item with the focus
  float shade = 0;

  std::string_view code(UiWords part) const;
  void fields(Fields& f);
};

// What input acts on. Nothing in it depends on fonts, language, art or the window.
struct UiState {
  struct Item {
    Rect area;
    UiNode::Kind control = UiNode::Kind::space;  // or a slider or a stepper, which takes left and right for itself
    Rect control_area;
    int list = -1, row = 0;
    bool disabled = false;

    void fields(Fields& f);
  };
  struct List {
    Rect area;
    int rows = 0, shown = 0, first = 0;

    static constexpr float bar_width = 18;
    bool scrolls() const { return rows > shown; }
    Rect bar() const { return {area.max().x - bar_width, area.y, bar_width, area.height}; }
    void fields(Fields& f);
  };

  std::string page;
  int player = -1;  // everyone
  bool silent = false;
  bool takes_back = false;
  vec2 origin{0};  // from UI units to view units
  float scale = 1;
  std::vector<Item> items;
  std::vector<List> lists;
  int focus = -1;

  std::array<std::uint8_t, 4> held{};  // by direction, a bit for each player
  int repeating = -1, repeat_wait = 0;
  int dragged_item = -1, dragged_list = -1;
  int age = 0;            // ticks since it opened, while that matters
  int guarded_until = 0;  // the age before which nothing can be chosen

  Rect to_view(Rect area) const;
  bool in_sight(const Item& item) const;
  void fields(Fields& f);
};

// A page that opens in a run waits for this many ticks without a press before it takes one, but not for ever.
inline constexpr int ui_quiet_ticks = 20, ui_longest_guard = 90;

class UiModel {
 public:
  bool open() const { return open_; }
  const UiState& state() const { return state_; }
  const UiLook& look() const { return look_; }
  void close();
  void visit(Fields& f, bool with_look);  // a page that is read and does not hold together is closed
  void set_focus(int item);

  // Input, in operation.cpp.
  void press(UiKey key, int player = 0);
  void release(UiKey key);
  void point(vec2 position, bool moved);  // in view units
  void tick();                            // repeats a held direction
  bool acted() const { return acted_; }   // the page should be built again

  // Inside a run, in tick_input.cpp. Returns a sound, or none.
  std::string_view play_tick(std::span<const Input> players, vec2 view, Ui::Body game_tick);
  bool takes_input_from(int player) const { return open_ && (state_.player < 0 || state_.player == player); }
  std::optional<UiKey> key_towards(int item) const;  // what an autoplayer presses next to choose it

  // Building, in model.cpp.
  std::string_view build(vec2 view, Ui::Body calls);  // returns a sound, or none; with no calls, it closes
  void shade(float opacity) { look_.shade = opacity; }
  void open_page(std::string_view name, const UiPage& options);
  UiWords keep(const UiText& text);
  int add(UiNode node);
  void group(const UiNode& node, Ui::Body contents);
  void grid(const UiGrid& options, Ui::Body contents);
  struct Use {
    bool chosen = false;
    int steps = 0;                  // to the right
    std::optional<float> fraction;  // of a slider, where the pointer holds it
  };
  Use use(const UiItem& options);  // what was done to the item that is added next
  void item(const UiNode& node, const UiItem& options, Ui::Body contents);
  bool back();
  void sound(std::string_view name) { sound_ = name; }
  bool focused() const { return !state_.items.empty() && state_.focus + 1 == std::ssize(state_.items); }
  int player() const { return done_.player; }
  std::size_t items_added() const { return building_ ? state_.items.size() : 0; }
  bool has_tooltip_from(std::size_t item) const;
  bool at_root() const { return depth_ == 0; }

 private:
  // What the player has done since the page was last built.
  struct Done {
    int chosen = -1;
    int stepped = -1, steps = 0;
    std::optional<float> fraction;
    bool back = false;
    int player = 0;
  };

  void move(UiKey direction, bool wraps);
  bool guarded() const { return state_.age < state_.guarded_until; }
  void listen(const Input& input, int player);
  void find_held(std::span<const Input> players);
  void click();
  void drag();
  void scroll(int index, int first);
  bool scroll_by(int rows, bool only_without_items);
  int item_at_pointer() const;
  UiState::Item* focused_item();
  void need_page();
  void finish_page(vec2 view);

  bool open_ = false;
  UiState state_;
  UiLook look_;

  // These last from one `build` to the next at most.
  Done done_;
  bool acted_ = false;
  vec2 pointer_{0};  // in UI units
  std::string_view sound_;
  std::string shown_page_;
  int shown_focus_ = -1;
  bool building_ = false;
  bool live_ = false;  // the page being built is the one that the player acted on
  vec2 anchor_{0};
  std::vector<UiWords> tooltips_;  // by item
  int depth_ = 0, lists_ = 0, item_ = -1;
  bool backed_ = false;
};

// In layout.cpp.
void measure_group(std::span<UiNode> nodes, int index, std::span<UiState::List> lists);  // once its children are added
void lay_out(std::span<UiNode> nodes, UiState& state, vec2 view, vec2 anchor);

// In focus.cpp: the item that a direction leads to from the focus, or -1.
int neighbour(const UiState& state, UiKey direction, bool wraps);

}  // namespace salvo
