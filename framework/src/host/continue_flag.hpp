// What --continue FILE means for the other flags.
#pragma once

#include "host/play_options.hpp"
#include "runtime/saves/saved_run.hpp"

namespace salvo {

std::optional<SavedRun> saved_run_for(const PlayOptions& options);                     // nothing without the flag
PlayOptions continuing(const Rules& rules, PlayOptions options, const SavedRun& run);  // with its preset and settings
// Flags that say how a run starts may be given again. One that differs from the session's run changes nothing.
void warn_of_start_flags(const PlayOptions& options, const Session& session);

}  // namespace salvo
