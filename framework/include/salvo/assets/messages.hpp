// On-screen text in the player's language. A table is a TOML file of templates with positional arguments:
//   score = "Score {0}"
#pragma once

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <salvo/core/scratch.hpp>
#include <string>
#include <string_view>

namespace salvo {

inline constexpr std::array<std::string_view, 2> languages{"en", "zh"};

// A filled-in template. Like a std::string it owns its text, but a steady frame makes one without allocating.
class Message {
 public:
  explicit Message(std::string_view text) : text_(std::span(text)) {}
  std::string_view view() const { return {text_.data(), text_.size()}; }
  operator std::string_view() const { return view(); }

 private:
  Scratch<char> text_;
};

class Messages {
 public:
  // Adds the tables FOLDER/LANGUAGE.toml that exist. Every language is checked at once, whichever is in use.
  void load(const std::filesystem::path& folder);
  // Adds one table, replacing the messages that it repeats. English comes first: it says which messages there are and
  // how many arguments each has. Errors name `origin`.
  void add(std::string_view language, std::string_view toml, std::string_view origin);
  void set_language(std::string_view language);  // one of `languages`; what it lacks stays English

  bool has(std::string_view key) const { return entries_.contains(key); }
  // An unknown key is an Error that names the nearest.
  template <class... Args>
  Message operator()(std::string_view key, const Args&... arguments) const {
    return fill(key, fmt::make_format_args(arguments...));
  }

 private:
  struct Entry {
    std::array<std::string, languages.size()> templates;
    int arguments = 0;
  };

  Message fill(std::string_view key, fmt::format_args arguments) const;
  std::string unknown(std::string_view key) const;
  void add_message(std::size_t language, const std::string& key, const std::string& text);

  std::map<std::string, Entry, std::less<>> entries_;
  std::size_t language_ = 0;
};

}  // namespace salvo
