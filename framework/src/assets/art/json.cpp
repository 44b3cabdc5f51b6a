#include "assets/art/json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <salvo/core/error.hpp>

namespace salvo {
namespace {

constexpr std::size_t values_per_frame = 64;
constexpr double largest_whole = 1 << 24;

class Builder : public nlohmann::json::json_sax_t {
 public:
  explicit Builder(const ImportLimits& limits) : limits_(limits) {}

  Json take() { return std::move(open_.front().items.front()); }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({Json::Kind::boolean, value ? 1.0 : 0.0}); }
  bool number_integer(number_integer_t value) override { return add({Json::Kind::number, static_cast<double>(value)}); }
  bool number_unsigned(number_unsigned_t value) override {
    return add({Json::Kind::number, static_cast<double>(value)});
  }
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
  bool add(Json value) {
    const std::size_t limit = values_per_frame * limits_.frames;
    if (++values_ > limit) fail("more than the limit of {} JSON values", limit);
    value.key = std::exchange(key_, {});
    open_.back().items.push_back(std::move(value));
    return true;
  }

  bool open(Json::Kind kind) {
    if (std::ssize(open_) > limits_.nesting) fail("JSON nested deeper than the limit of {}", limits_.nesting);
    open_.push_back({.kind = kind, .key = std::exchange(key_, {})});
    return true;
  }

  bool close() {
    Json value = std::move(open_.back());
    open_.pop_back();
    key_ = std::move(value.key);
    return add(std::move(value));
  }

  const ImportLimits& limits_;
  std::vector<Json> open_{1};  // the first holds the root
  std::string key_;
  std::size_t values_ = 0;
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

Json parse_json(std::string_view text, const ImportLimits& limits) {
  Builder builder(limits);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return builder.take();
}

}  // namespace salvo
