// Menus, shops and dialogue for the mouse, keys and pads. Say what is on the page in every tick that it should show:
//
//   if (t.ui.button("Leave")) shopping = false;
//
// Things stack from top to bottom, unless they are in a row or a grid. Sizes are in UI units: 480 x 600 of them fit
// the view, and a page that is larger shrinks. Text wraps and shrinks to fit its place. Needs only salvo::sim.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <salvo/core/color.hpp>
#include <salvo/core/math.hpp>
#include <salvo/detail/function_ref.hpp>
#include <salvo/ui/text.hpp>
#include <span>

namespace salvo {

struct UiPage {
  float shade = 0;            // 0 to 1: how much it darkens the game behind it
  vec2 anchor{0.5F};          // its place, in fractions of the view: {0.5, 1} is at the bottom
  std::optional<int> player;  // the only one who can work it, from 0; everyone by default
  std::optional<int> focus;   // the item that has the focus as it opens, from 0; the first enabled one by default
  bool silent = false;        // leaves out the sounds menu_move, menu_choose and menu_back
};

// A width or height of 0 suits the contents.
struct UiGroup {
  float width = 0, height = 0;
  float gap = 10;
};

struct UiGrid {
  int columns = 1;
  int rows = 0;  // how many are in sight at once; the rest scroll. 0 shows all
  float width = 0;
  float gap = 6;
};

enum class UiTone { normal, dim, accent, note, good, title };  // colours of the theme; a title lights up with the focus

struct UiTextStyle {
  float size = 17;
  int lines = 1;  // that it is given room for
  float width = 0;
  float align = 0.5F;  // 0 is left, 1 right
  bool bold = false;
  UiTone tone = UiTone::normal;
  std::optional<Color> color;  // in place of the tone's
};

struct UiItem {
  UiText icon;   // a clip, before the label
  UiText value;  // after the label, such as a price
  UiText tooltip;
  bool disabled = false;  // it can have the focus and show its tooltip, but cannot be chosen or changed
  bool marked = false;    // as the one in use
  float width = 0, height = 0;
};

// Parts that are left out take no room.
struct UiCard {
  UiText icon;  // a clip
  UiText title, text;
  int rank = 0, ranks = 0;  // a row of `ranks` pips, of which `rank` are filled
  UiText badge;             // such as "New"; in place of the pips
  UiText price, tooltip;
  bool disabled = false, marked = false;
  float width = 170;
  int lines = 3;  // of its text
};

class UiModel;

class Ui {
 public:
  using Body = FunctionRef<void()>;

  Ui();
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  // Optional, and first. When the name changes, the focus and the scrolling start afresh.
  void page(std::string_view name, const UiPage& options = {});

  // Items, which take the focus. Each is true in the tick in which it is chosen or changed.
  bool button(const UiText& label, const UiItem& options = {});
  bool entry(const UiText& label, const UiItem& options = {});  // a wide, flat button, as in a list
  bool card(const UiCard& card);
  bool tile(const UiItem& options, Body contents);   // a card of one's own making
  bool entry(const UiItem& options, Body contents);  // an entry of one's own making, filled from left to right
  bool toggle(const UiText& label, bool& on, const UiItem& options = {});
  bool slider(const UiText& label, int& value, int min, int max, int step = 1, const UiItem& options = {});
  bool slider(const UiText& label, float& value, float min, float max, float step, const UiItem& options = {});
  template <class Index>  // an integer or an enum
  bool picker(const UiText& label, Index& index, std::initializer_list<UiText> names, const UiItem& options = {}) {
    int number = static_cast<int>(index);
    if (!pick(label, number, {names.begin(), names.size()}, options)) return false;
    index = static_cast<Index>(number);
    return true;
  }
  int stepper(const UiText& label, const UiText& value, const UiItem& options = {});  // ‹ value ›: -1, 0 or 1
  bool back();                                                                        // Esc or a pad's B

  bool focused() const;  // the item that was added last has the focus
  int player() const;    // who chose or changed something in this tick, from 0

  // Things to look at.
  void heading(const UiText& words, float size = 42);
  void text(const UiText& words, const UiTextStyle& style = {});
  void icon(const UiText& clip, vec2 size = vec2(48));  // as large as fits
  void pips(int filled, int count);                     // at most 20 are drawn
  void keycaps(const UiText& names);                    // such as "W\nA\nS\nD", at the right of a row
  void space(float size);

  // Layout.
  void row(Body contents) { row({}, contents); }
  void row(const UiGroup& options, Body contents);
  void column(Body contents) { column({}, contents); }
  void column(const UiGroup& options, Body contents);
  void panel(Body contents) { panel({}, contents); }  // a column on a background
  void panel(const UiGroup& options, Body contents);
  void grid(const UiGrid& options, Body contents);  // cells of one size, filled row by row
  void list(int rows, Body contents) { grid({.rows = rows}, contents); }

  // The page as it was last laid out, for tests.
  bool open() const;
  int focus() const;          // counts items from 0, in the order of their calls; -1 when there are none
  Rect area(int item) const;  // in view units

  UiModel& model() const { return *model_; }  // for the framework

 private:
  bool pick(const UiText& label, int& index, std::span<const UiText> names, const UiItem& options);

  std::unique_ptr<UiModel> model_;
};

}  // namespace salvo
