// Paths and eased changes for whole pools. Like the behaviours, each call is one vector pass, made in every tick.
#pragma once

#include <salvo/detail/amount.hpp>
#include <salvo/sim/ease.hpp>
#include <salvo/sim/selection.hpp>
#include <vector>

namespace salvo {

// After a path's last point: straight on, no further, or on to its first point and round again.
enum class PathEnd : std::uint8_t { fly_on, stop, loop };
constexpr std::array<std::string_view, 3> enum_names(PathEnd) { return {"fly_on", "stop", "loop"}; }

// A flight through points, as a setting. The speed is even however they are spaced, unless it is eased.
struct Path {
  static constexpr std::size_t most_points = 4096;

  std::vector<vec2> points;
  float speed = 100;         // pixels a second; the average, if it is eased
  Ease ease = Ease::linear;  // over the whole way, or over each lap
  PathEnd end = PathEnd::fly_on;
  bool smooth = true;  // a centripetal Catmull-Rom spline; otherwise straight lines

  float length() const;            // pixels
  float seconds() const;           // from the first point to the last, or for a lap
  vec2 at(float seconds) const;    // so long after the start
  vec2 along(float pixels) const;  // so far from the start. Before it, that is straight back

  void check() const;
  void fields(auto& f) {
    f("points", points, {.min = -1e6, .max = 1e6, .help = "It passes through each"});
    f("speed", speed, {.min = 0, .max = 1e5, .help = "Pixels a second"});
    f("ease", ease);
    f("end", end);
    f("smooth", smooth, {.help = "Curves through the points; otherwise straight lines"});
  }
};

struct PathTime : Column<float> {};  // seconds since it began its path

struct FollowOptions {
  Amount pace = 1;  // times the path's speed
  vec2 scale{1};    // of the path; {-1, 1} mirrors it
};

// Replaces the velocity, so that each flies the path's shape from wherever it is. Needs PathTime.
void follow(const Group& group, const Path& path, const FollowOptions& options = {});

struct TweenOptions {
  Amount from = 0, to = 1;
  Amount seconds = forever;  // at most its life
  Ease ease = Ease::in_out;
};

// Eases a float column from the start of each entity's clip, and then leaves it alone.
void tween(const Group& group, const ColumnType& values, const TweenOptions& options);

}  // namespace salvo
