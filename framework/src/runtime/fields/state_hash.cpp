#include "runtime/fields/state_hash.hpp"

#include <xxhash.h>

#include <algorithm>
#include <salvo/core/profile.hpp>
#include <salvo/detail/pool_base.hpp>
#include <utility>

#include "runtime/fields/field_walker.hpp"

namespace salvo {
namespace {

struct FieldHash {
  std::string path;
  std::uint64_t hash;  // of this field and all before it
  bool operator==(const FieldHash&) const = default;
};

class Hasher final : public FieldWalker {
 public:
  explicit Hasher(std::vector<FieldHash>* field_hashes = nullptr) : field_hashes_(field_hashes) {}
  std::uint64_t hash() const { return hash_; }

 private:
  void add(std::string_view name, const void* data, std::size_t bytes) {
    hash_ = XXH3_64bits_withSeed(data, bytes, hash_);
    if (field_hashes_) field_hashes_->push_back({path(name), hash_});
  }
  void add(std::string_view name, const auto& value) { add(name, &value, sizeof value); }
  void add(std::string_view name, const std::string& text) { add(name, text.data(), text.size()); }

  void on_value(std::string_view name, Value value, const FieldInfo&) override {
    std::visit([&](const auto* member) { add(name, *member); }, value);
  }
  // An enum counts as 32 bits wherever its value fits, so that changing its underlying type leaves replays valid.
  void on_enum(std::string_view name, Value number, std::span<const std::string_view>, const FieldInfo&) override {
    const auto add_number = [&]<class T>(const T* value) {
      if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        if (std::in_range<std::int32_t>(*value)) return add(name, static_cast<std::int32_t>(*value));
      }
      add(name, *value);
    };
    std::visit(add_number, number);
  }
  void on_list(std::string_view name, const List& list, const FieldInfo& info) override {
    add(name, static_cast<std::uint64_t>(list.size));
    FieldWalker::on_list(name, list, info);
  }
  void on_pool(std::string_view name, PoolBase& pool) override { add(name, pool.hash()); }
  void on_cells(std::string_view name, const Cells& cells) override {
    add(name, cells.size);
    add(name, cells.bytes.data(), cells.bytes.size());
  }

  std::vector<FieldHash>* field_hashes_;
  std::uint64_t hash_ = 0;
};

std::vector<FieldHash> field_hashes_of(const Session& session) {
  std::vector<FieldHash> field_hashes;
  Hasher hasher(&field_hashes);
  session.visit_in_use(hasher);
  return field_hashes;
}

}  // namespace

std::uint64_t Session::hash() const {
  const Zone zone("hash");
  Hasher hasher;
  visit_in_use(hasher);
  return hasher.hash();
}

std::string first_difference(const Session& a, const Session& b) {
  const std::vector<FieldHash> field_hashes = field_hashes_of(a);
  const std::vector<FieldHash> others = field_hashes_of(b);
  const auto differing = std::ranges::mismatch(field_hashes, others).in1;
  return differing == field_hashes.end() ? "" : differing->path;
}

}  // namespace salvo
