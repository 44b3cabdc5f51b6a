#pragma once

#include <salvo/detail/function_ref.hpp>
#include <salvo/host/playable.hpp>

namespace salvo {

// The overlay, live reloading and the developer's flags, which salvo::salvo has and salvo::game lacks.
struct Tools;
extern const Tools devtools;
#ifdef SALVO_DEVTOOLS
constexpr const Tools* linked_tools = &devtools;
#else
constexpr const Tools* linked_tools = nullptr;
#endif

// The whole of a game's `main`: it takes the flags of `salvo play`, or `replay FILE`, and returns the exit status.
int run(int argc, const char* const* argv, FunctionRef<Playable()> game, const Tools* tools = linked_tools);

template <class Game>
int run(int argc, const char* const* argv, const GameInfo& info, const Tools* tools = linked_tools) {
  return run(argc, argv, [&] { return playable<Game>(define<Game>(info)); }, tools);
}

}  // namespace salvo
