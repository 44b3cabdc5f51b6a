// Language tags such as "ja" and "pt-BR" (BCP 47), and which of a game's languages serves a player best.
#pragma once

#include <salvo/assets/files.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

inline constexpr std::string_view english = "en";

// The usual spelling of a tag or of a locale's name: " pt_br.UTF-8" is "pt-BR". Empty if it is neither.
std::string language_tag(std::string_view text);

// "zh-Hant" of "zh-Hant-TW", and empty of "zh".
std::string_view broader_language(std::string_view tag);

// The one of `offered` that a reader of `wanted` is best served by: the same, a broader one, or another variety of the
// same language. Empty if there is none.
std::string nearest_language(std::string_view wanted, std::span<const std::string> offered);

struct TableFile {
  std::string language;  // empty if the file's name is not a tag
  std::string name;
};
// A folder's .toml files: English, then by language, then the rest. Two for one language are an Error.
std::vector<TableFile> message_tables(const AssetFiles& folder);

}  // namespace salvo
