#pragma once

#include <salvo/detail/pool_base.hpp>

namespace salvo {

// A behaviour's argument: one number for all, or a float column.
class Amount {
 public:
  template <class T>
    requires std::is_arithmetic_v<T>
  Amount(T value) : same_(static_cast<float>(value)) {}
  Amount(const ColumnType& each) : each_(&each) {}

  float same() const { return same_; }
  const float* each(const PoolBase& pool) const;  // null for a constant

 private:
  float same_ = 0;
  const ColumnType* each_ = nullptr;
};

}  // namespace salvo
