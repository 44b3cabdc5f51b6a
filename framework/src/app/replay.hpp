#pragma once

#include <salvo/app/play.hpp>
#include <span>

namespace salvo {

// The flags of `salvo replay`.
struct ReplayOptions {
  std::string file;
  bool verify = false;
  bool info = false;
  ShowOptions show;
};

void replay(std::span<const Playable> games, ReplayOptions options);  // with `verify`, a difference is an Error

}  // namespace salvo
