// The ways to describe new entities.
#pragma once

#include <cstdint>
#include <salvo/core/math.hpp>
#include <salvo/sim/time.hpp>
#include <span>
#include <string_view>
#include <type_traits>

namespace salvo {

// A value of the Kind column, from an index or an enum.
struct KindId {
  std::uint16_t value = 0;

  constexpr KindId() = default;
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  constexpr KindId(T kind) : value(static_cast<std::uint16_t>(kind)) {}
  bool operator==(const KindId&) const = default;
};

// Where entities start: a point, or uniformly in a rectangle (a line, if it is flat), a disc or a ring.
struct Area {
  Rect box;
  Range distance;  // from the point drawn in `box`

  constexpr Area() = default;
  constexpr Area(Rect rectangle) : box(rectangle) {}
  constexpr Area(vec2 point) : box{point.x, point.y} {}
  constexpr Area(float x, float y, float width = 0, float height = 0) : box{x, y, width, height} {}
  static constexpr Area ring(vec2 center, Range radius) {
    Area area(center);
    area.distance = radius;
    return area;
  }
  static constexpr Area disc(vec2 center, float radius) { return ring(center, {0, radius}); }
};

// How many are due in this tick, from a Spawner or a Wave, and when in the tick each came due. It stands in for an int.
// A spawn that is given one starts each entity as far along its way as keeps a stream evenly spaced.
struct Due {
  int count = 0;
  float first_age = 0;  // seconds since the first came due
  float interval = 0;   // seconds from one to the next

  constexpr operator int() const { return count; }

  // Seconds since the one with this index came due: less than a tick.
  constexpr float age(int index) const {
    const float seconds = first_age - interval * static_cast<float>(index);
    return seconds > 0 ? seconds : 0;
  }
};

constexpr int format_as(Due due) { return due.count; }

// An argument that is a Due or a plain number.
struct SpawnCount {
  std::int64_t count;
  Due timing;

  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  constexpr SpawnCount(T number) : count(static_cast<std::int64_t>(number)) {}
  constexpr SpawnCount(Due due) : count(due.count), timing(due) {}
};

// One entity.
struct Spawn {
  vec2 position{0};
  vec2 velocity{0};
  float life = forever;  // seconds, rounded to ticks; at least one
  std::string_view clip;
  KindId kind;
};

// Many entities, each of which draws its own values from the ranges.
struct Burst {
  Area area;
  vec2 velocity{0};
  Range speed{0};  // added to `velocity`, in the direction `angle`
  Range angle{0, 360};
  Range life{forever};
  std::string_view clip;
  KindId kind;
  Range clip_offset{0};  // seconds into the clip, so that a crowd does not walk in step
};

// Many entities from ready arrays of one length. Velocities and lives may be left empty.
struct SpawnTable {
  std::span<const float> x, y, vx, vy, life;
  std::string_view clip;
  KindId kind;
};

}  // namespace salvo
