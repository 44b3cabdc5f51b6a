#include "shell/key_names.hpp"

#include <algorithm>
#include <array>
#include <salvo/core/format.hpp>

#include "platform/controls.hpp"
#include "shell/stock_messages.hpp"

namespace salvo {
namespace {

constexpr std::array<std::string_view, 4> directions{"up", "left", "down", "right"};

}  // namespace

std::string KeyNames::label(std::string_view control) const {
  if (device_of(control) == Device::pad) {
    const std::size_t cut = control.rfind('_');
    const std::string_view last = control.substr(cut + 1);
    if (std::ranges::count(directions, last) == 0) return display_name(messages_, "key", control);
    return display_name(messages_, "key", control.substr(0, cut)) + ' ' + display_name(messages_, "key", last);
  }
  const std::string_view printed = headless_ ? "" : printed_on(control);
  return display_name(messages_, "key", printed.empty() || printed == " " ? control : printed);
}

std::vector<std::string> KeyNames::labels(std::string_view action) const {
  std::vector<std::string> names;
  for (const std::string_view control : players_.bindings().find(action)->controls) {
    if ((device_of(control) == Device::pad) == devices_.using_pad()) names.push_back(label(control));
  }
  return names;
}

// First each direction's first key, then each one's second.
std::string KeyNames::stick_keys(std::span<const std::string, 4> ways) const {
  std::array<std::vector<std::string>, 4> keys;
  std::ranges::transform(ways, keys.begin(), [&](std::string_view way) { return labels(way); });
  std::vector<std::string> names;
  const std::size_t sets = std::ranges::min(keys, {}, &std::vector<std::string>::size).size();
  for (std::size_t set = 0; set < sets; ++set) {
    if (set > 0) names.emplace_back();
    // "Stick ↑" and its fellows are "Stick".
    const std::string stem = keys[0][set].substr(0, keys[0][set].rfind(' '));
    if (devices_.using_pad() &&
        std::ranges::all_of(keys, [&](auto& way) { return way[set].starts_with(stem + ' '); })) {
      names.push_back(stem);
      continue;
    }
    for (const auto& way : keys) names.push_back(way[set]);
  }
  return fmt::format("{}", fmt::join(names, "\n"));
}

void KeyNames::look_up() {
  if (std::exchange(known_, true)) return;
  const Bindings& bindings = players_.bindings();
  actions_.clear();
  hints_ = {};
  std::vector<std::string> told{"confirm", "restart"};
  for (const auto& [prefix, name] : {std::pair{"", "menu.move"}, {"aim_", "menu.aim"}}) {
    std::array<std::string, 4> ways;
    for (std::size_t way = 0; way < ways.size(); ++way) ways[way] = fmt::format("{}{}", prefix, directions[way]);
    if (!std::ranges::all_of(ways, [&](std::string_view way) { return bindings.find(way) != nullptr; })) continue;
    hints_.sticks.push_back({std::string(messages_(name)), stick_keys(ways)});
    told.insert(told.end(), ways.begin(), ways.end());
  }
  for (const Bindings::Binding& binding : bindings.all()) {
    actions_.push_back({display_name(messages_, "action", binding.action),
                        fmt::format("{}", fmt::join(labels(binding.action), "\n"))});
    if (std::ranges::count(told, binding.action) == 0) hints_.others.push_back(actions_.back());
  }
}

const std::vector<KeyNames::Row>& KeyNames::actions() {
  look_up();
  return actions_;
}

const KeyNames::Hints& KeyNames::hints() {
  look_up();
  return hints_;
}

}  // namespace salvo
