#pragma once

#include <salvo/app/playable.hpp>
#include <salvo/core/function_ref.hpp>
#include <span>

namespace salvo {

// The whole of a game's `main`: it takes the flags of `salvo play`, or `replay FILE`, and returns the exit status.
int run(int argc, const char* const* argv, FunctionRef<Playable()> game);

template <class Game>
int run(int argc, const char* const* argv, const GameInfo& info) {
  return run(argc, argv, [&] { return playable<Game>(define<Game>(info)); });
}

// For a program with several games: `play GAME FLAGS...` and `replay FILE FLAGS...`, with the command in argv[1].
// These return the exit status of a wrong usage, and throw other errors.
int play_command(int argc, const char* const* argv, std::span<const Playable> games);
int replay_command(int argc, const char* const* argv, std::span<const Playable> games);

// Calls `job`. An exception becomes one line on standard error, "PROGRAM: cause", and status 1.
int exit_status(const char* program, FunctionRef<int()> job);

}  // namespace salvo
