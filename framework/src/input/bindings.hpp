#pragma once

#include <map>
#include <salvo/runtime/rules.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

using KeysByAction = std::map<std::string, std::vector<std::string>>;  // only those that the player has changed

// Which controls stand for each of a game's actions, and how far each is pushed now.
class Bindings {
 public:
  struct Control {
    std::string_view name;
    int level = 0;
    bool operator==(const Control& other) const { return name == other.name; }
  };
  struct Binding {
    std::string action;
    std::vector<Control> controls, defaults;

    bool has(std::string_view control) const;
    int level() const;  // of the control that is pushed furthest
  };

  // An action with no keys of its own and no usual ones gets a number key.
  explicit Bindings(std::span<const Action> actions);

  std::span<const Binding> all() const { return bindings_; }
  const Binding* find(std::string_view action) const;
  void set_level(std::string_view control, int level);

  // Makes `control` the action's only one on its device. An action that loses its last gets the old one in exchange.
  void rebind(std::size_t index, std::string_view control);
  void reset();

  void apply(const KeysByAction& stored);
  void store(KeysByAction& stored) const;  // leaves alone actions that this game does not have

 private:
  std::vector<Binding> bindings_;
};

}  // namespace salvo
