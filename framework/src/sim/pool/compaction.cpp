#include "sim/pool/compaction.hpp"

#include <cstring>

#include "core/parallel_parts.hpp"
#include "sim/pool/pool_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/pool/compaction.cpp"
#include <hwy/foreach_target.h>

#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {
namespace {

// Appends a word's live values, and overruns by up to a vector. Those narrower than 32 bits are widened, because few
// processors can compress them as they are.
template <class T>
HWY_INLINE T* append_live(const T* from, Word word, T* to) {
  using Wide = std::conditional_t<sizeof(T) < 4, std::int32_t, T>;
  constexpr hn::CappedTag<Wide, 16> wide;
  constexpr hn::Rebind<T, decltype(wide)> stored;
  constexpr std::size_t step = MaxLanes(wide);
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < word_slots; lane += step) {
    const Word bits = word >> lane & ((Word{1} << step) - 1);
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(bits);
    if constexpr (sizeof(T) < 4) {
      StoreU(DemoteTo(stored, CompressBits(PromoteTo(wide, LoadU(stored, from + lane)), bytes.data())), stored, to);
    } else {
      StoreU(CompressBits(LoadU(stored, from + lane), bytes.data()), stored, to);
    }
    to += hwy::PopCount(bits);
  }
  return to;
}

// Writes nothing past the last live value, where another thread may be at work.
template <class T>
HWY_INLINE void move_live_of(const T* from, std::span<const Word> alive, T* to) {
  std::size_t safe_words = alive.size();  // so many are followed by enough values to cover their overrun
  for (std::size_t after = 0; safe_words > 0 && after < vector_slack;) after += hwy::PopCount(alive[--safe_words]);
  for (std::size_t w = 0; w < safe_words; ++w) {
    if (alive[w] != 0) to = append_live(from + w * word_slots, alive[w], to);
  }
  std::array<T, word_slots + 2 * vector_slack> tail;
  T* end = tail.data();
  for (std::size_t w = safe_words; w < alive.size(); ++w) {
    if (alive[w] != 0) end = append_live(from + w * word_slots, alive[w], end);
  }
  std::copy(tail.data(), end, to);
}

// Moves the live values of some words, the first of which is `first_word`, to the slots from `to` on.
void move_live(const SlotArray& array, std::size_t first_word, std::span<const Word> alive, std::size_t to) {
  with_word_of_size(array.value_bytes, [&]<class T>(T) HWY_ATTR {
    T* const values = static_cast<T*>(array.values);
    move_live_of(values + first_word * word_slots, alive, values + to);
  });
}

std::size_t count_live(std::span<const Word> alive) {
  std::size_t count = 0;
  for (const Word word : alive) count += hwy::PopCount(word);
  return count;
}

}  // namespace
}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(move_live);
HWY_EXPORT(count_live);

namespace {

// Leaves out those that hold one value throughout, as a pool's clip or radius often does.
Scratch<SlotArray> arrays_to_move(std::span<const SlotArray> all, std::size_t first, std::size_t end, bool shared) {
  Scratch<SlotArray> arrays(all);
  parallel_for(arrays.size(), shared ? 1 : arrays.size(), [&](std::size_t from, std::size_t to) {
    for (SlotArray& array : std::span(arrays).subspan(from, to - from)) {
      const std::byte* const values = static_cast<std::byte*>(array.values) + first * array.value_bytes;
      if (std::memcmp(values, values + array.value_bytes, (end - first - 1) * array.value_bytes) == 0) array = {};
    }
  });
  const auto uniform = std::ranges::remove(arrays, nullptr, &SlotArray::values);
  arrays.shrink(arrays.size() - uniform.size());
  return arrays;
}

}  // namespace

// Each array is cut into pieces, which move in waves. A piece joins a wave if it lands wholly before the wave's first
// piece, on slots that have already been read. The gap grows with every hole, and so do the waves:
//
//     before   |  0  |  1  |  2  |  3  |  4  |  5  |  6  |
//     after    |0|1|2|3|4|5|6|                               waves: 0; 1 and 2; 3 to 6
void close_holes(std::span<const SlotArray> all_arrays, std::span<const Word> alive) {
  constexpr std::size_t least_shared_words = 512, least_piece_words = 128, most_pieces = 64;
  while (!alive.empty() && alive.back() == 0) alive = alive.first(alive.size() - 1);
  const auto first_hole = std::ranges::find_if(alive, [](Word word) { return word != ~Word{0}; });
  const auto first_word = static_cast<std::size_t>(first_hole - alive.begin());
  const std::size_t words = alive.size() - first_word;
  if (words == 0) return;
  const bool shared = words >= least_shared_words;
  const std::size_t end = alive.size() * word_slots - std::countl_zero(alive.back());
  const Scratch<SlotArray> arrays = arrays_to_move(all_arrays, first_word * word_slots, end, shared);
  if (arrays.empty()) return;
  // A few threads are kept busy by whole arrays.
  const bool cut = shared && threads() > 1 && 2 * static_cast<std::size_t>(threads()) > arrays.size();
  const std::size_t pieces = cut ? std::min(words / least_piece_words, most_pieces) : 1;
  const auto start_of = [&](std::size_t piece) { return first_word + words * piece / pieces; };
  const auto words_of = [&](std::size_t piece) {
    return alive.subspan(start_of(piece), start_of(piece + 1) - start_of(piece));
  };
  std::array<std::size_t, most_pieces + 1> landings;
  landings[0] = first_word * word_slots;
  for (std::size_t piece = 0; piece < pieces; ++piece)
    landings[piece + 1] = landings[piece] + HWY_DYNAMIC_DISPATCH(count_live)(words_of(piece));

  for (std::size_t first = 0, last = 1; first < pieces; first = last++) {
    while (last < pieces && landings[last + 1] <= start_of(first) * word_slots) ++last;
    const std::size_t moves = (last - first) * arrays.size();
    parallel_chunks(moves, shared ? 1 : moves, [&](std::size_t from, std::size_t to) {
      for (std::size_t move = from; move < to; ++move) {
        const std::size_t piece = first + move % (last - first);
        HWY_DYNAMIC_DISPATCH(move_live)(arrays[move / (last - first)], start_of(piece), words_of(piece),
                                        landings[piece]);
      }
    });
  }
}

}  // namespace salvo
#endif
