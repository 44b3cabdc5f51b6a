#include "assets/text/languages.hpp"

#include <algorithm>
#include <locale>
#include <salvo/core/error.hpp>
#include <tuple>

#include "assets/names.hpp"

namespace salvo {
namespace {

constexpr std::size_t longest_tag = 35, longest_subtag = 8;

std::string_view main_subtag(std::string_view tag) { return tag.substr(0, tag.find('-')); }

// Chinese varieties are told apart by their script, which a locale's name only implies.
bool is_traditional_chinese(std::string_view tag) {
  return tag.starts_with("zh-Hant") || tag == "zh-TW" || tag == "zh-HK" || tag == "zh-MO";
}

}  // namespace

std::string language_tag(std::string_view text) {
  const std::locale& ascii = std::locale::classic();
  std::string tag(text.substr(0, text.find_first_of(".@")));
  tag.erase(tag.find_last_not_of(' ') + 1).erase(0, tag.find_first_not_of(' '));
  std::ranges::replace(tag, '_', '-');
  if (tag.size() > longest_tag) return {};
  for (std::size_t first = 0, end = 0; first <= tag.size(); first = end + 1) {
    end = std::min(tag.find('-', first), tag.size());
    const std::size_t length = end - first;
    if (first == 0 ? length < 2 || length > 3 : length < 1 || length > longest_subtag) return {};
    for (std::size_t i = first; i < end; ++i) {
      if (first == 0 ? !std::isalpha(tag[i], ascii) : !std::isalnum(tag[i], ascii)) return {};
      const bool capital = first > 0 && (length == 2 || (length == 4 && i == first));  // a region, or a script
      tag[i] = capital ? std::toupper(tag[i], ascii) : std::tolower(tag[i], ascii);
    }
  }
  return tag;
}

std::string_view broader_language(std::string_view tag) {
  const std::size_t hyphen = tag.rfind('-');
  return tag.substr(0, hyphen == std::string_view::npos ? 0 : hyphen);
}

std::string nearest_language(std::string_view wanted, std::span<const std::string> offered) {
  const std::string tag = language_tag(wanted);
  const auto closeness = [&](const std::string& other) {
    if (main_subtag(other) != main_subtag(tag)) return std::pair(-1, std::size_t{0});
    const bool covers = other == tag || tag.starts_with(other + '-');
    return std::pair(is_traditional_chinese(other) == is_traditional_chinese(tag) ? 1 : 0, covers ? other.size() : 0);
  };
  const auto best = std::ranges::max_element(offered, {}, closeness);
  return best == offered.end() || closeness(*best).first < 0 ? "" : *best;
}

std::vector<TableFile> message_tables(const AssetFiles& folder) {
  std::vector<TableFile> tables;
  for (const std::string& name : folder.list(0).files) {
    if (extension_of(name) != ".toml") continue;
    const std::string stem = name.substr(0, name.rfind('.'));
    // "en.old.toml" is a copy, not English in some encoding.
    tables.push_back({stem.find_first_of(".@") == std::string::npos ? language_tag(stem) : "", name});
    const auto first = std::ranges::find(tables, tables.back().language, &TableFile::language);
    if (first->name != name && !first->language.empty()) {
      fail("{}: this and {} are both tables for '{}'", folder.path(name).string(), first->name, first->language);
    }
  }
  std::ranges::sort(tables, {}, [](const TableFile& table) {
    return std::tuple(table.language.empty(), table.language != english, table.language, table.name);
  });
  return tables;
}

}  // namespace salvo
