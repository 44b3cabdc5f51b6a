#pragma once

#include <salvo/detail/pool_base.hpp>

namespace salvo {

class FieldReader;
class FieldWriter;

// A pool in a saved run: all that a snapshot holds, holes and paths included, with each column as one block by name.
class PoolCodec {
 public:
  static void write(PoolBase& pool, FieldWriter& out);
  // Throws an Error, and leaves `pool` as it is, unless what it reads keeps every invariant of a pool.
  static void read(PoolBase& pool, FieldReader& in);

 private:
  template <class Archive>
  static void transfer_bookkeeping(PoolBase& pool, Archive& f);
  static std::size_t path_slots(const PoolBase& pool);
  static void read_columns(PoolBase& pool, FieldReader& in);
  static void check_slots(const PoolBase& pool);
  static void check_paths(const PoolBase& pool);
  static void check_handles(const PoolBase& pool);
};

}  // namespace salvo
