#include "core/json/json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <salvo/core/error.hpp>
#include <utility>

namespace salvo {
namespace {

constexpr double largest_whole = 1 << 24;

class Builder : public nlohmann::json::json_sax_t {
 public:
  explicit Builder(const JsonOptions& options) : options_(options) {}

  Json take() { return std::move(open_.front().items.front()); }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({Json::Kind::boolean, value ? 1.0 : 0.0}); }
  bool number_integer(number_integer_t value) override { return add_whole(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_whole(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*spelling*/) override { return add({Json::Kind::number, value}); }
  bool string(std::string& value) override { return add({Json::Kind::string, 0, std::move(value)}); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::Kind::object); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(Json::Kind::array); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's message begins with its own error number, and may end by quoting a whole embedded picture.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    fail("damaged JSON: {:.200}", cause.substr(0, cause.find("; last read")));
  }

 private:
  bool add_whole(double value) {
    if (!packing_ || value < -0x1p31 || value >= 0x1p32) return add({Json::Kind::number, value});
    append_word(open_.back().text, static_cast<std::uint32_t>(static_cast<std::int64_t>(value)));
    return true;
  }

  void stop_packing() {
    if (!std::exchange(packing_, false)) return;
    const std::string words = std::exchange(open_.back().text, {});
    for (std::size_t index = 0; index < words.size() / 4; ++index) {
      add({Json::Kind::number, static_cast<double>(static_cast<std::int32_t>(word_at(words, index)))});
    }
  }

  bool add(Json value) {
    stop_packing();
    if (++values_ > options_.most_values) fail("more than the limit of {} JSON values", options_.most_values);
    value.key = std::exchange(key_, {});
    open_.back().items.push_back(std::move(value));
    return true;
  }

  bool open(Json::Kind kind) {
    stop_packing();
    if (std::ssize(open_) > options_.most_nesting) {
      fail("JSON nested deeper than the limit of {}", options_.most_nesting);
    }
    packing_ = kind == Json::Kind::array && std::ranges::count(options_.packed, key_) > 0;
    open_.push_back({.kind = kind, .key = std::exchange(key_, {})});
    return true;
  }

  bool close() {
    packing_ = false;
    Json value = std::move(open_.back());
    open_.pop_back();
    key_ = std::move(value.key);
    return add(std::move(value));
  }

  const JsonOptions& options_;
  std::vector<Json> open_{1};  // the first holds the root
  std::string key_;
  std::size_t values_ = 0;
  bool packing_ = false;  // the innermost open array
};

[[noreturn]] void refuse(const Json& member, std::string_view name, std::string_view expected) {
  if (!member) fail("'{}' is missing", name);
  fail("'{}' must be {}", name, expected);
}

}  // namespace

const Json& Json::operator[](std::string_view name) const {
  static const Json missing;
  if (kind != Kind::object) return missing;
  const auto member = std::ranges::find(items, name, &Json::key);
  return member == items.end() ? missing : *member;
}

std::optional<double> Json::as_number() const {
  if (kind == Kind::number) return number;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

int Json::whole(std::string_view name) const {
  const std::optional<double> value = (*this)[name].as_number();
  if (!value || *value != std::floor(*value) || std::abs(*value) > largest_whole) {
    refuse((*this)[name], name, "a whole number up to the limit of 16777216");
  }
  return static_cast<int>(*value);
}

const std::string& Json::string(std::string_view name) const {
  const Json& member = (*this)[name];
  if (member.kind != Kind::string) refuse(member, name, "a string");
  return member.text;
}

const std::vector<Json>& Json::list(std::string_view name) const {
  const Json& member = (*this)[name];
  if (member.items.empty()) refuse(member, name, "a list of at least one item");
  return member.items;
}

void append_word(std::string& bytes, std::uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

Json parse_json_tree(std::string_view text, const JsonOptions& options) {
  Builder builder(options);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return builder.take();
}

}  // namespace salvo
