// What the tests of pools share.
#pragma once

#include <gmock/gmock.h>

#include <salvo/sim/pool.hpp>

#include "support/helpers.hpp"

namespace salvo::pool_test {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

struct Id : Column<int> {};
struct Twice : Column<double> {};
inline constexpr Rect field{0, 0, 800, 600};

template <class Entities>
std::vector<int> ids(const Entities& entities) {
  std::vector<int> found;
  for (const auto entity : entities) found.push_back(entity.template get<Id>());
  return found;
}

template <class P>
void spawn_ids(P& pool, int count) {
  for (int id = 0; id < count; ++id) pool.spawn({.position = {id % 700, 5}, .velocity = {60, 0}}, Id{id});
}

}  // namespace salvo::pool_test
