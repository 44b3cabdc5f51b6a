// Every integer and enum type, through each thing that is done with fields.
#include <gmock/gmock.h>

#include "runtime/replay/timeline.hpp"
#include "support/helpers.hpp"

namespace salvo {
namespace {

template <class T>
struct Enums {
  enum class Plain : T {};
};
enum class NamedWide : std::int64_t { first, second };
std::span<const std::string_view> enum_names(NamedWide) {
  static constexpr std::array<std::string_view, 2> names{"first", "second"};
  return names;
}

// Copies its setting into its state, as a member and in a list.
template <class T>
struct Holder {
  struct Settings {
    T value{};
    void fields(auto& f) { f("value", value); }
  };

  T value{};
  std::vector<T> list;

  void fields(auto& f) {
    f("value", value);
    f("list", list);
  }
  void tick(Tick&, const Settings& s) {
    value = s.value;
    list = {s.value};
  }
};

template <class T, class Number>
void expect_to_survive(Number number) {
  SCOPED_TRACE(testing::Message() << typeid(T).name() << ' ' << +number);
  using Game = Holder<T>;
  const T value = static_cast<T>(number);
  const Rules rules = define<Game>({.id = "holder"});
  const AnySettings settings = typename Game::Settings{value};
  AnySettings read = rules.settings();
  read.read_toml(settings.toml(), "toml");
  EXPECT_TRUE(read.as<typename Game::Settings>().value == value);

  Timeline timeline(rules, SessionOptions{.settings = settings});
  timeline.play();
  Timeline replay(rules, timeline.recording());
  replay.follow();
  Snapshot snapshot;
  replay.session().save(snapshot);
  Session restored(rules);
  restored.restore(snapshot);
  EXPECT_TRUE(restored.game<Game>().value == value);
  EXPECT_TRUE(restored.game<Game>().list == std::vector<T>{value});
  EXPECT_EQ(restored.hash(), timeline.session().hash());
  if (!std::is_same_v<Number, bool>) {
    EXPECT_THAT(restored.json(), testing::ContainsRegex("\"value\": \"?" + std::to_string(number) + "\"?,"));
  }
  for (int bit = 0; bit < std::numeric_limits<Number>::digits; ++bit) {
    restored.game<Game>().value = static_cast<T>(static_cast<Number>(number ^ static_cast<Number>(1ULL << bit)));
    EXPECT_NE(restored.hash(), timeline.session().hash()) << bit;
  }
}

template <class T, class Number = T>
void expect_limits_to_survive() {
  for (const Number number : {std::numeric_limits<Number>::min(), std::numeric_limits<Number>::max()}) {
    expect_to_survive<T>(number);
  }
}

TEST(Integers, OfEveryTypeSurviveTomlReplaysSnapshotsJsonAndTheHash) {
  expect_limits_to_survive<bool>();
  expect_limits_to_survive<char, std::uint8_t>();
  expect_limits_to_survive<char32_t, std::uint32_t>();
  expect_limits_to_survive<long long>();
  expect_limits_to_survive<unsigned long long>();
}

TEST(Integers, SoDoEnums) {
  expect_limits_to_survive<std::byte, std::uint8_t>();
  expect_limits_to_survive<Enums<std::int16_t>::Plain, std::int16_t>();
  expect_limits_to_survive<Enums<std::uint32_t>::Plain, std::uint32_t>();
  expect_limits_to_survive<Enums<std::uint64_t>::Plain, std::uint64_t>();
  expect_limits_to_survive<NamedWide, std::int64_t>();
  expect_to_survive<NamedWide>((std::int64_t{1} << 40) + 1);
}

TEST(Integers, AnEnumThatFitsHashesAsAnInt) {
  const auto hash = []<class T>(T value) {
    Session session(define<Holder<T>>({.id = "holder"}));
    session.game<Holder<T>>().value = value;
    return session.hash();
  };
  EXPECT_EQ(hash(std::byte{200}), hash(200));
  EXPECT_EQ(hash(static_cast<NamedWide>(-3)), hash(-3));
}

TEST(Integers, AnEnumRefusesANumberThatItCannotHold) {
  AnySettings small = Holder<std::byte>::Settings{}, named = Holder<NamedWide>::Settings{};
  EXPECT_EQ(test::error_of([&] { small.set("value=300"); }), "--set: value must be from 0 to 255, not 300");
  EXPECT_THAT(test::error_of([&] { named.set("value=7"); }), testing::HasSubstr("unknown value '7'"));
}

}  // namespace
}  // namespace salvo
