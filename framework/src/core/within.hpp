#pragma once

#include <salvo/core/error.hpp>
#include <string_view>

namespace salvo {

// Runs `action`, and puts `place` in front of any Error that it throws.
template <class Action>
auto within(std::string_view place, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail("{}: {}", place, error.what());
  }
}

}  // namespace salvo
