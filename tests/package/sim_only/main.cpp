// An outside project that uses salvo::sim alone.
#include <salvo/sim/pool.hpp>

int main() {
  salvo::Pool<> pool;
  pool.spawn({.velocity = {6000, 0}});
  return pool.advance({0, 0, 10, 10}).left_field == 1 ? 0 : 1;
}
