// A player's progress as the JSON of its file: {"format": 1, "game": "horde", "progress": {"gold": 120, ...}}.
#pragma once

#include <salvo/runtime/rules.hpp>
#include <string>
#include <vector>

namespace salvo {

inline constexpr int progress_format = 1;
inline constexpr std::size_t largest_progress = 16 << 20;  // bytes

// The format that the text is in. Text that is not a progress file of any format is an Error.
std::int64_t format_of_progress(std::string_view text);

// A field that the text lacks takes its default. So does one that cannot hold its value, and `problems` says why.
AnySettings read_progress(const Rules& rules, std::string_view text, std::vector<std::string>& problems);

// The text, which may be empty, with what has changed from `before` to `after`. All else in it is kept: fields that
// this build does not know, and what another running copy has stored.
std::string change_progress(const Rules& rules, std::string_view text, const AnySettings& before,
                            const AnySettings& after);

}  // namespace salvo
