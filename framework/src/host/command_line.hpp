#pragma once

#include <salvo/host/run.hpp>
#include <span>

namespace salvo {

// For a program with several games: `play GAME FLAGS...` and `replay FILE FLAGS...`, with the command in argv[1].
// These return the exit status of a wrong usage, and throw other errors.
int play_command(int argc, const char* const* argv, std::span<const Playable> games, const Tools* tools);
int replay_command(int argc, const char* const* argv, std::span<const Playable> games, const Tools* tools);

// Calls `job`. An exception becomes one line on standard error, "PROGRAM: cause", and status 1.
int exit_status(const char* program, FunctionRef<int()> job);

}  // namespace salvo
