// A column is one value for each entity of a pool, named by a type: `struct Damage : salvo::Column<float> {};`.
#pragma once

#include <cstdint>
#include <salvo/core/fields.hpp>
#include <span>
#include <string_view>

namespace salvo {

// T is a number, an enum, a vec2, a Color or a Handle. `Damage{5}` is a value to spawn with.
template <class T>
struct Column {
  static constexpr T initial{};  // for a spawn that gives no value; a column may declare its own
  T value;
};

// A column of pairs is also written `Goal{{3, 4}}`, and with `using Column::Column` as `Goal{3, 4}`.
template <class Part>
struct Column<glm::vec<2, Part>> {
  static constexpr glm::vec<2, Part> initial{};
  glm::vec<2, Part> value{};

  constexpr Column() = default;
  constexpr Column(glm::vec<2, Part> both) : value(both) {}
  constexpr Column(auto x, auto y) : value(x, y) {}
};

template <class C>
using ValueOf = decltype(C::value);

// Names one entity for as long as it lives, across ticks. The default names nothing, and so does another pool's.
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  auto operator<=>(const Handle&) const = default;
  void fields(auto& f) {
    f("index", index);
    f("generation", generation);
  }
};

// Every pool has these, 32 bytes in all.
struct X : Column<float> {};  // the sprite's pivot and the centre of the hit shape
struct Y : Column<float> {};
struct Vx : Column<float> {};  // pixels a second
struct Vy : Column<float> {};
struct Expires : Column<std::uint32_t> {};  // on the pool's clock
struct Started : Column<std::uint32_t> {};  // when the clip began, on the pool's clock
struct Clip : Column<std::uint16_t> {};     // an index into the pool's clips()
struct Kind : Column<std::uint16_t> {};     // means whatever the game likes

// A pool that lists these is drawn with them.
struct Rotation : Column<float> {};  // degrees clockwise
struct Scale : Column<float> {
  static constexpr float initial = 1;
};
struct Tint : Column<Color> {};
struct Flash : Column<std::uint32_t> {};  // drawn white while the pool's clock is below this
struct Flip : Column<std::uint8_t> {
  static constexpr std::uint8_t x = 1, y = 2;
};
struct Health : Column<float> {
  static constexpr float initial = 1;
};
struct MaxHealth : Column<float> {};  // a full health bar; starts as Health unless the spawn says otherwise

// The hit shape: a circle, a box, or with both a box grown by the radius. With neither it is a point.
// A box turns with Rotation. sim/shapes.hpp has capsules and beams.
struct Radius : Column<float> {};
struct Box : Column<vec2> {  // width and height
  using Column::Column;
};

struct Identity : Column<std::uint32_t> {};  // lets the pool give out handles

// One value for each new entity, where `Damage{5}` gives them all the same.
template <class C>
struct Each {
  std::span<const ValueOf<C>> values;
};

// What code that does not know a column's type needs to copy and show it.
struct ColumnType {
  std::string_view name;
  std::size_t bytes;
  bool is_float;
  bool is_shape;  // see is_shape_column
  const void* initial;
  void (*visit)(Fields& fields, std::string_view name, void* value);
};

namespace detail {

// Whether it is the position, or a size of the hit shape.
template <class C>
inline constexpr bool is_shape_column =
    std::is_same_v<C, X> || std::is_same_v<C, Y> || std::is_same_v<C, Radius> || std::is_same_v<C, Box>;

template <class C>
constexpr std::string_view type_name() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::size_t begin = signature.find("C = ") + 4;
  const std::string_view full = signature.substr(begin, signature.find_first_of(";]", begin) - begin);
  return full.substr(full.find_last_of(':') + 1);
}

template <class C>
constexpr ColumnType describe_column() {
  using Value = ValueOf<C>;
  static_assert(std::is_same_v<const Value, decltype(C::initial)>, "a column's `initial` has the column's own type");
  // Anything else might hold padding, which would get into the hash.
  static_assert(std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::is_same_v<Value, vec2> ||
                    std::is_same_v<Value, ivec2> || std::is_same_v<Value, Color> || std::is_same_v<Value, Handle>,
                "a column holds a number, an enum, a vec2, a Color or a Handle; use several columns for more");
  static_assert(sizeof(Value) <= 8);
  return {type_name<C>(),
          sizeof(Value),
          std::is_same_v<Value, float>,
          is_shape_column<C>,
          &C::initial,
          [](Fields& fields, std::string_view name, void* value) { fields(name, *static_cast<Value*>(value)); }};
}

}  // namespace detail

// Stands for a column at run time, as in `chase(enemies, target, column<Speed>)`.
template <class C>
inline constexpr ColumnType column = detail::describe_column<C>();

}  // namespace salvo
