#include "runtime/saves/field_writer.hpp"

#include <salvo/core/error.hpp>
#include <utility>

#include "runtime/fields/value_text.hpp"
#include "runtime/saves/pool_codec.hpp"

namespace salvo {

void FieldWriter::begin_value(std::string_view name, Tag tag) {
  if (in_struct_) {
    if (name.size() > UINT16_MAX) fail("a field's name is at most {} bytes long", UINT16_MAX);
    add(static_cast<std::uint16_t>(name.size()));
    bytes_ += name;
  }
  add(tag);
}

void FieldWriter::write_sized(std::string_view name, Tag tag, Visit write_payload) {
  begin_value(name, tag);
  add(std::uint32_t{0});
  const std::size_t start = bytes_.size();
  const bool outer = std::exchange(in_struct_, tag == Tag::members);
  write_payload();
  in_struct_ = outer;
  const auto size = static_cast<std::uint32_t>(bytes_.size() - start);  // a saved run's limit is far below 4 GiB
  std::memcpy(&bytes_[start - sizeof size], &size, sizeof size);
}

void FieldWriter::raw(std::string_view name, const void* data, std::size_t size) {
  write_sized(name, Tag::text, [&] { bytes_ += std::string_view(static_cast<const char*>(data), size); });
}

void FieldWriter::on_value(std::string_view name, Value value, const FieldInfo&) {
  const auto write = [&]<class T>(const T* member) {
    if constexpr (std::is_same_v<T, std::string>) {
      raw(name, member->data(), member->size());
    } else {
      begin_value(name, tag_of(value));
      add(*member);
    }
  };
  std::visit(write, value);
}

void FieldWriter::on_enum(std::string_view name, Value number, std::span<const std::string_view> names,
                          const FieldInfo& info) {
  const std::optional<std::string_view> own = enum_name(number, names);
  if (!own) return on_value(name, number, info);
  write_sized(name, Tag::choice, [&] {
    on_value({}, number, info);
    bytes_ += *own;
  });
}

void FieldWriter::on_struct(std::string_view name, Visit visit_members, const FieldInfo&) {
  write_sized(name, Tag::members, visit_members);
}

void FieldWriter::on_list(std::string_view name, const List& list, const FieldInfo&) {
  write_sized(name, Tag::items, [&] {
    for (std::size_t index = 0; index < list.size; ++index) list.visit_item(index);
  });
}

void FieldWriter::on_pool(std::string_view name, PoolBase& pool) {
  group(name, [&] { PoolCodec::write(pool, *this); });
}

void FieldWriter::on_cells(std::string_view name, const Cells& cells) {
  group(name, [&] {
    ivec2 size = cells.size;
    (*this)("size", size);
    raw("cells", cells.bytes.data(), cells.bytes.size());
  });
}

}  // namespace salvo
