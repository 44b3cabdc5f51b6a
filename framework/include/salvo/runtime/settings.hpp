// A game's settings without their type, and their TOML form. Everything here follows the settings' `fields`.
#pragma once

#include <any>
#include <filesystem>
#include <salvo/core/fields.hpp>
#include <string>
#include <string_view>

namespace salvo {

inline constexpr std::size_t largest_config = 1 << 20;  // bytes

// A copy of some game's `Settings`.
class AnySettings {
 public:
  AnySettings() = default;
  template <class Settings>
    requires(std::is_class_v<Settings> && !std::is_same_v<Settings, AnySettings>)
  AnySettings(const Settings& settings)
      : value_(settings), visit_([](std::any& value, Fields& f) {
          if constexpr (!std::is_empty_v<Settings>) f({}, *std::any_cast<Settings>(&value));
        }) {}

  bool empty() const { return !value_.has_value(); }
  bool same_type(const AnySettings& other) const { return value_.type() == other.value_.type(); }
  template <class Settings>
  const Settings& as() const {
    return std::any_cast<const Settings&>(value_);
  }

  bool operator==(const AnySettings& other) const;  // in all that `fields` lists

  // Visits the settings as one struct with an empty name. A const AnySettings is for visitors that only read.
  void visit(Fields& f) const { visit_(value_, f); }

  // Each of these changes only the keys that it is given. Bad input is an Error, and then nothing has changed.
  void read_toml(std::string_view text, std::string_view source);  // `source` names the text in errors
  void read_config(const std::filesystem::path& file);
  void set(std::string_view assignment) { set(std::span(&assignment, 1)); }  // "enemies.speed=50"
  // They are checked against each other at the end.
  void set(std::span<const std::string_view> assignments, std::string_view source = "--set");

  // A version of a config file: its text, and the settings that it leads to.
  struct Config;
  // Takes what an edit of the file has changed, added or removed, and leaves all other settings alone.
  void follow_edit(const Config& before, const Config& after, std::string_view source);

  // Takes the values of `other`, but for the settings marked `restart`.
  void take_live(const AnySettings& other);

  void check() const;        // throws an Error when a value is outside its range or a `check` fails
  std::string toml() const;  // every setting, with its help and range as comments

 private:
  mutable std::any value_;
  void (*visit_)(std::any&, Fields&) = [](std::any&, Fields&) {};
};

struct AnySettings::Config {
  std::string text;
  AnySettings settings;
};

}  // namespace salvo
