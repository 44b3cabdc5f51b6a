// The one way from a game's pool to its internals. It is defined in sim/any_pool.hpp, which every pool includes.
#pragma once

namespace salvo {

class AnyPool;
class PoolBase;

namespace detail {
inline PoolBase& internals(AnyPool& pool);
inline const PoolBase& internals(const AnyPool& pool);
}  // namespace detail

}  // namespace salvo
