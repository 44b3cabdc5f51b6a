#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <salvo/assets/messages.hpp>
#include <salvo/core/error.hpp>
#include <salvo/core/files.hpp>
#include <vector>

#include "core/toml.hpp"

namespace salvo {
namespace {

constexpr std::size_t largest_table = 16 << 20;
constexpr unsigned most_arguments = 10;

std::size_t language_index(std::string_view language) {
  const auto* found = std::ranges::find(languages, language);
  if (found != languages.end()) return found - languages.begin();
  throw Error(unknown_name("language", language, std::vector<std::string>(languages.begin(), languages.end())));
}

// `inside` is what stands between the braces: an index, then perhaps a colon and a number format.
unsigned argument_index(std::string_view key, std::string_view inside) {
  const std::string_view digits = inside.substr(0, inside.find(':'));
  unsigned index = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (problem != std::errc{} || end != digits.data() + digits.size() || digits.size() > 1) {
    fail("message '{}' has {{{}}}, which is not an index from 0 to {}", key, inside, most_arguments - 1);
  }
  return index;
}

// Bit N is set when the template uses argument N.
unsigned arguments_used(std::string_view key, std::string_view text) {
  unsigned used = 0;
  for (std::size_t at = 0; (at = text.find_first_of("{}", at)) != std::string_view::npos; ++at) {
    if (at + 1 < text.size() && text[at + 1] == text[at]) {
      ++at;
      continue;
    }
    const std::size_t close = text.find_first_of("{}", at + 1);
    if (text[at] == '}' || close == std::string_view::npos || text[close] != '}') {
      fail("message '{}' has an unmatched '{}'; write it twice to show it", key, text[at]);
    }
    used |= 1U << argument_index(key, text.substr(at + 1, close - at - 1));
    at = close;
  }
  return used;
}

// Nested tables give dotted keys.
template <class Add>
void for_each_message(const toml::table& table, const std::string& prefix, std::string_view origin, const Add& add) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const toml::table* nested = node.as_table()) {
      for_each_message(*nested, key + '.', origin, add);
      continue;
    }
    try {
      if (!node.is_string()) fail("message '{}' must be text in quotes", key);
      add(key, node.as_string()->get());
    } catch (const Error& error) {
      fail("{}:{}: {}", origin, node.source().begin.line, error.what());
    }
  }
}

}  // namespace

void Messages::load(const std::filesystem::path& folder) {
  for (const std::string_view language : languages) {
    const std::filesystem::path file = folder / fmt::format("{}.toml", language);
    std::error_code ignored;
    if (std::filesystem::exists(file, ignored)) add(language, read_file(file, largest_table), file.string());
  }
}

void Messages::add(std::string_view language, std::string_view toml, std::string_view origin) {
  const std::size_t index = language_index(language);
  for_each_message(parse_toml(toml, origin), "", origin,
                   [&](const std::string& key, const std::string& text) { add_message(index, key, text); });
}

void Messages::add_message(std::size_t language, const std::string& key, const std::string& text) {
  const unsigned used = arguments_used(key, text);
  const auto needed = static_cast<int>(std::bit_width(used));
  if (language == 0) {
    const int skipped = std::countr_one(used);
    if (skipped < needed) fail("message '{}' uses {{{}}} but not {{{}}}", key, needed - 1, skipped);
    Entry& entry = entries_[key];
    entry.templates.fill(text);
    entry.arguments = needed;
    return;
  }
  const auto found = entries_.find(key);
  if (found == entries_.end()) fail("not in the English table: {}", unknown(key));
  if (needed > found->second.arguments) {
    fail("message '{}' uses {{{}}}, which the English one does not have", key, needed - 1);
  }
  found->second.templates[language] = text;
}

void Messages::set_language(std::string_view language) { language_ = language_index(language); }

std::string Messages::unknown(std::string_view key) const {
  std::vector<std::string> keys;
  keys.reserve(entries_.size());
  for (const auto& entry : entries_) keys.push_back(entry.first);
  return unknown_name("message", key, keys);
}

Message Messages::fill(std::string_view key, fmt::format_args arguments) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) throw Error(unknown(key));
  fmt::memory_buffer text;
  try {
    fmt::vformat_to(fmt::appender(text), found->second.templates[language_], arguments);
  } catch (const fmt::format_error& error) {
    fail("message '{}': {}", key, error.what());
  }
  return Message({text.data(), text.size()});
}

}  // namespace salvo
