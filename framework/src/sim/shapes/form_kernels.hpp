// Vector passes over pools whose shapes turn, or are harmless for a while.
#pragma once

#include "sim/shapes/form.hpp"

namespace salvo {

// See sim/lasers.hpp.
inline constexpr float most_closing_ticks = 8, most_closing_share = 0.25F;

// The entities that can hit now: all but those under a Warning, and lasers that are closing.
Mask armed(const View& entities);

// Clears the bits of most of those that the probe misses, and of none that it touches. `words` start at `first_word`.
void drop_misses(const BodyReader& bodies, const FormReader& forms, const Body& probe, const Form& probe_form,
                 std::size_t first_word, std::span<Word> words);

// By slot, for the mask's words: the radius round its position that holds each shape, however it turns.
Scratch<float> bounding_radii(const BodyReader& bodies, const FormReader& forms, const Mask& entities);

}  // namespace salvo
