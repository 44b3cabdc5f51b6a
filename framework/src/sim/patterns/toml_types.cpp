#include "sim/patterns/toml_types.hpp"

#include <algorithm>
#include <charconv>

namespace salvo::pattern_engine {
namespace {

constexpr std::size_t most_types_in_file = 1024;
constexpr std::array<std::string_view, 9> bullet_keys{"clip",  "radius", "length", "face",  "additive",
                                                      "scale", "tint",   "flash",  "cancel"};
constexpr std::array<std::string_view, 10> laser_keys{"clip",     "width", "length", "warn",  "trail",
                                                      "additive", "scale", "tint",   "flash", "cancel"};

Color color_of(Assembler& out, const toml::node& node) {
  const std::string_view text = text_of(out, node, "tint");
  const char* const end = text.data() + text.size();
  std::uint32_t bits = 0;
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end)
    out.refuse(R"('tint' should be a colour, "#rrggbb" or "#rrggbbaa")");
  Color color = Color::rgb(text.size() == 7 ? bits : bits >> 8);
  if (text.size() == 9) color.a = static_cast<std::uint8_t>(bits);
  return color;
}

BulletType type_of(Assembler& out, const TomlEntry& declared, bool laser) {
  BulletType type{.name = std::string(declared.first), .radius = laser ? 4.0F : 3.0F, .additive = laser};
  const std::vector<TomlEntry> entries = entries_in_order(out, *declared.second, declared.first);
  check_keys(out, *declared.second->as_table(), laser ? std::span<const std::string_view>(laser_keys) : bullet_keys);
  for (const TomlEntry& entry : entries) {
    const std::string_view key = entry.first;
    const toml::node& node = *entry.second;
    const auto amount = [&](double most) {
      const double number = number_of(out, node, key);
      if (number < 0 || number > most) out.refuse("'{}' should be from 0 to {}", key, most);
      return static_cast<float>(number);
    };
    if (key == "clip") type.clip = text_of(out, node, key);
    if (key == "flash") type.flash = text_of(out, node, key);
    if (key == "cancel") type.cancel = text_of(out, node, key);
    if (key == "radius") type.radius = amount(1e4);
    if (key == "width") type.radius = amount(2e4) / 2;
    if (key == "length") type.length = amount(1e5);
    if (key == "scale") type.scale = amount(1000);
    if (key == "warn") type.warn = amount(3600);
    if (key == "trail") type.trail = amount(60);
    if (key == "face") type.face = flag_of(out, node, key);
    if (key == "additive") type.additive = flag_of(out, node, key);
    if (key == "tint") type.tint = color_of(out, node);
  }
  out.line = declared.second->source().begin.line;
  if (!laser) {
    type.face = type.face || (type.length > 0 && !declared.second->as_table()->contains("face"));
    return type;
  }
  if ((type.length > 0) == (type.trail > 0))
    out.refuse("the laser '{}' needs either a 'length', to be straight, or a 'trail', to be curved", type.name);
  if (type.trail > 0 && type.warn > 0) out.refuse("only a straight laser has a 'warn'");
  type.form = type.trail > 0 ? BulletForm::curved_laser : BulletForm::straight_laser;
  return type;
}

}  // namespace

toml::table parse_pattern_toml(std::string_view text, std::string_view file) {
  refuse_deep_keys(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw PatternError(file, static_cast<int>(error.source().begin.line),
                       fmt::format("not valid TOML: {}", error.description()));
  }
}

std::vector<TomlEntry> entries_in_order(Assembler& out, const toml::node& table, std::string_view what) {
  out.line = table.source().begin.line;
  if (!table.is_table()) out.refuse("'{}' should be a table, as in {{ key = value }}", what);
  std::vector<TomlEntry> entries;
  for (const auto& [key, node] : *table.as_table()) entries.emplace_back(key.str(), &node);
  out.count_work(entries.size());
  std::ranges::sort(entries, {}, [](const TomlEntry& entry) {
    return std::tuple(entry.second->source().begin.line, entry.second->source().begin.column, entry.first);
  });
  return entries;
}

void check_keys(Assembler& out, const toml::table& table, std::span<const std::string_view> known) {
  for (const auto& [key, node] : table) {
    if (std::ranges::find(known, key.str()) != known.end()) continue;
    out.line = node.source().begin.line;
    out.refuse("{}", unknown_name("key", key.str(), std::vector<std::string>(known.begin(), known.end())));
  }
}

std::string_view text_of(Assembler& out, const toml::node& node, std::string_view key) {
  out.line = node.source().begin.line;
  if (!node.is_string()) out.refuse("'{}' should be a text in quotes", key);
  return node.as_string()->get();
}

bool flag_of(Assembler& out, const toml::node& node, std::string_view key) {
  out.line = node.source().begin.line;
  if (!node.is_boolean()) out.refuse("'{}' should be true or false", key);
  return node.as_boolean()->get();
}

double number_of(Assembler& out, const toml::node& node, std::string_view key) {
  out.line = node.source().begin.line;
  if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
  if (!node.is_floating_point() || std::isnan(node.as_floating_point()->get()))
    out.refuse("'{}' should be a number", key);
  return node.as_floating_point()->get();
}

void read_types(Assembler& out, const toml::table& file) {
  std::vector<BulletType>& types = out.program.types;
  for (const std::string_view table : {"bullets", "lasers"}) {
    if (!file.contains(table)) continue;
    for (const TomlEntry& declared : entries_in_order(out, *file.get(table), table)) {
      BulletType type = type_of(out, declared, table == "lasers");
      if (table == "lasers" && file["bullets"][type.name])
        out.refuse("a bullet and a laser are both named '{}'", type.name);
      std::erase_if(types, [&](const BulletType& other) { return other.name == type.name; });
      if (types.size() == most_types_in_file) out.refuse("a file has at most {} types", most_types_in_file);
      types.push_back(std::move(type));
    }
  }
}

}  // namespace salvo::pattern_engine
