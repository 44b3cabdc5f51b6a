// Turns a clip's durations into a table with one frame for each tick.
#pragma once

#include <cstdint>
#include <salvo/assets/art.hpp>
#include <span>
#include <unordered_map>
#include <vector>

namespace salvo {

// Where each table that was added is, by its hash, so that equal ones are stored once.
using KnownTables = std::unordered_map<std::uint64_t, std::uint32_t>;

// Appends the clip's table to `tick_frames`. `ids` has an entry for each of the artwork's frames.
ClipTiming add_timeline(const Artwork& artwork, const Artwork::Clip& clip, std::span<const FrameId> ids,
                        std::vector<FrameId>& tick_frames, KnownTables& known);

}  // namespace salvo
