// Small things that the panels share.
#pragma once

#include <fmt/format.h>
#include <imgui.h>

#include <salvo/core/color.hpp>
#include <string>
#include <string_view>

namespace salvo {

namespace tone {
inline constexpr Color good = Color::rgb(0x52dcff), slow = Color::rgb(0xffd23f), bad = Color::rgb(0xff6b7a);
inline constexpr Color well = Color::rgb(0x0e0c1a), dim = Color::rgb(0x918db0);
}  // namespace tone

inline ImColor to_imgui(Color color) { return {color.r, color.g, color.b, color.a}; }
inline float em(float count) { return ImGui::GetFontSize() * count; }

// None of these reads its text as a format.
void show_text(std::string_view text);
void show_wrapped(std::string_view text, Color color);
void show_right(std::string_view text);  // at the right of its cell
void show_tip(std::string_view text);    // while the last item is hovered
bool edit_text(const char* label, std::string& text);
bool section(const char* name);  // a header that starts open

// Two columns, for a name on the left and its value on the right.
bool begin_rows(const char* id, float name_share);
void begin_row(std::string_view name);                        // leaves the cursor in the value's cell
bool begin_branch(std::string_view name, bool open = false);  // a row that opens; if true, end with ImGui::TreePop

std::string count_text(double count);  // "12,345", or "1.23M" from a million on
std::string bytes_text(std::size_t bytes);

}  // namespace salvo
