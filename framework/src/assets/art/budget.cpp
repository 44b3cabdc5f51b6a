#include "assets/art/budget.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t steps_per_frame = 16, cels_per_frame = 64, blends_per_pixel = 16;

void take(std::uint64_t& used, std::uint64_t wanted, std::uint64_t limit, std::string_view things) {
  if (wanted > limit - used) fail("more than the limit of {} {}", limit, things);
  used += wanted;
}

}  // namespace

void Budget::take_pictures(ivec2 size, std::size_t count) {
  if (size.x <= 0 || size.y <= 0) fail("a picture of {}x{} has no pixels", size.x, size.y);
  if (size.x > limits_.side || size.y > limits_.side) {
    fail("a picture of {}x{} is over the limit of {} pixels a side", size.x, size.y, limits_.side);
  }
  const std::uint64_t area = static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
  if (count > (limits_.pixels - pixels_) / area) {
    fail("{} of {}x{} would pass the limit of {} pixels in all",
         count == 1 ? "a picture" : fmt::format("{} frames", count), size.x, size.y, limits_.pixels);
  }
  pixels_ += area * count;
}

void Budget::take_pixels(std::uint64_t count) { take(pixels_, count, limits_.pixels, "pixels in all"); }

void Budget::take_blending(std::uint64_t pixels) {
  take(blended_, pixels, blends_per_pixel * limits_.pixels, "pixels in all layers of all frames");
}

void Budget::take_cels(std::uint64_t count) {
  take(cels_, count, cels_per_frame * limits_.frames, "cels and slices in all frames");
}

void Budget::take_frames(std::size_t count) { take(frames_, count, limits_.frames, "frames"); }

void Budget::take_clip(std::size_t steps) {
  take(clips_, 1, limits_.frames, "clips");
  take(steps_, steps, steps_per_frame * limits_.frames, "steps in all clips");
}

void Budget::take_bytes(std::uint64_t count) { take(bytes_, count, limits_.bytes, "bytes, read or unpacked"); }

void Budget::check_count(std::size_t count, std::string_view things) const {
  std::uint64_t used = 0;
  take(used, count, limits_.frames, things);
}

}  // namespace salvo
