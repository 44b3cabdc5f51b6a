#include "runtime/fields/field_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/fields/value_text.hpp"

namespace salvo {
namespace {

using Kind = FieldTree::Kind;

// JSON has no infinity, so it gets TOML's spelling as a string.
std::string json_number(Fields::Value number) {
  const std::string text = value_text(number);
  return text.find('n') == std::string::npos ? text : quoted_text(text);
}

std::string json_value(Fields::Value value) {
  const auto pair = [](float& a, float& b) { return fmt::format("[{}, {}]", json_number(&a), json_number(&b)); };
  if (std::holds_alternative<float*>(value) || std::holds_alternative<double*>(value)) return json_number(value);
  if (vec2** v = std::get_if<vec2*>(&value)) return pair((*v)->x, (*v)->y);
  if (Range** range = std::get_if<Range*>(&value)) return pair((*range)->min, (*range)->max);
  return value_text(value);
}

std::string comment_for(const FieldInfo& info, const std::string& limits) {
  std::string comment(info.help);
  for (const std::string& part : {limits, std::string(info.restart ? "applies from the next game" : "")}) {
    if (!part.empty()) comment += comment.empty() ? part : "; " + part;
  }
  std::ranges::replace(comment, '\n', ' ');
  return comment;
}

class TreeBuilder final : public Fields {
 public:
  FieldTree root;

 private:
  FieldTree& add(Kind kind, std::string_view name, std::string comment) {
    return parent_->members.emplace_back(
        FieldTree{.kind = kind, .name = std::string(name), .comment = std::move(comment)});
  }
  void fill(FieldTree& container, Visit visit) {
    FieldTree* const outer = std::exchange(parent_, &container);
    visit();
    parent_ = outer;
  }

  void on_value(std::string_view name, Value value, const FieldInfo& info) override {
    FieldTree& node = add(Kind::value, name, comment_for(info, range_text(info)));
    node.toml = value_text(value);
    node.json = json_value(value);
  }
  void on_enum(std::string_view name, Value number, std::span<const std::string_view> names,
               const FieldInfo& info) override {
    if (names.empty()) return on_value(name, number, info);
    std::string choices;
    for (const std::string_view choice : names) choices += (choices.empty() ? "one of " : ", ") + quoted_text(choice);
    FieldTree& node = add(Kind::value, name, comment_for(info, choices));
    const std::optional<std::string_view> own = enum_name(number, names);
    node.json = own ? quoted_text(*own) : value_text(number);
    node.toml = node.json.starts_with('"') ? node.json : quoted_text(node.json);
  }
  void on_struct(std::string_view name, Visit visit_members, const FieldInfo& info) override {
    fill(parent_ == &root && name.empty() ? root : add(Kind::table, name, comment_for(info, "")), visit_members);
  }
  void on_list(std::string_view name, const List& list, const FieldInfo& info) override {
    FieldTree& node = add(Kind::list, name, comment_for(info, range_text(info)));
    fill(node, [&] {
      for (std::size_t index = 0; index < list.size; ++index) list.visit_item(index);
    });
    if (list.kind != List::Kind::optional) return;
    FieldTree item = node.members.empty() ? FieldTree{.kind = Kind::value, .toml = "\"none\"", .json = "null"}
                                          : std::move(node.members.front());
    item.name = name;
    if (item.comment.empty()) item.comment = node.comment;
    node = std::move(item);
  }
  void on_pool(std::string_view, PoolBase&) override {}

  FieldTree* parent_ = &root;
};

std::string toml_key(const std::string& name) {
  const bool bare =
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == std::string::npos;
  return bare && !name.empty() ? name : quoted_text(name);
}

std::string inline_toml(const FieldTree& tree) {
  if (tree.kind == Kind::value) return tree.toml;
  std::string text;
  for (const FieldTree& member : tree.members) {
    if (!text.empty()) text += ", ";
    if (tree.kind == Kind::table) text += toml_key(member.name) + " = ";
    text += inline_toml(member);
  }
  return tree.kind == Kind::table ? "{" + text + "}" : "[" + text + "]";
}

bool is_table(const FieldTree& tree) { return tree.kind == Kind::table; }
bool has_heading(const FieldTree& tree) {
  return is_table(tree) || (!tree.members.empty() && std::ranges::all_of(tree.members, is_table));
}

// In TOML a table's own keys come before the headings of the tables inside it.
void write_table(std::string& out, const FieldTree& table, const std::string& prefix) {
  const auto comment = [](const FieldTree& tree) { return tree.comment.empty() ? "\n" : "  # " + tree.comment + "\n"; };
  for (const FieldTree& member : table.members) {
    if (!has_heading(member)) out += toml_key(member.name) + " = " + inline_toml(member) + comment(member);
  }
  for (const FieldTree& member : table.members) {
    if (!has_heading(member)) continue;
    const std::string path = prefix + toml_key(member.name);
    for (const FieldTree& item : is_table(member) ? std::span(&member, 1) : std::span(member.members)) {
      if (!out.empty()) out += '\n';
      out += (is_table(member) ? "[" + path + "]" : "[[" + path + "]]") + comment(member);
      write_table(out, item, path + ".");
    }
  }
}

void write_json(std::string& out, const FieldTree& tree, int levels, std::size_t indent) {
  if (tree.kind == Kind::value) {
    out += tree.json;
    return;
  }
  const bool lines = levels > 0 && !tree.members.empty();
  out += is_table(tree) ? '{' : '[';
  for (const FieldTree& member : tree.members) {
    if (&member != tree.members.data()) out += lines ? "," : ", ";
    if (lines) out.append("\n").append(indent + 2, ' ');
    if (is_table(tree)) out += quoted_text(member.name) + ": ";
    write_json(out, member, levels - 1, indent + 2);
  }
  if (lines) out.append("\n").append(indent, ' ');
  out += is_table(tree) ? '}' : ']';
}

}  // namespace

FieldTree& FieldTree::add(std::string member, std::string json_value) {
  return members.emplace_back(FieldTree{.kind = Kind::value, .name = std::move(member), .json = std::move(json_value)});
}

const FieldTree* FieldTree::find(std::string_view path) const {
  const std::string_view first = path.substr(0, path.find('.'));
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (first != (kind == Kind::list ? std::to_string(index) : members[index].name)) continue;
    return first == path ? &members[index] : members[index].find(path.substr(first.size() + 1));
  }
  return nullptr;
}

std::string FieldTree::label() const {
  const FieldTree* own = find("name");
  return own && own->json.starts_with('"') ? own->json.substr(1, own->json.size() - 2) : "";
}

FieldTree tree_of(FunctionRef<void(Fields&)> visit) {
  TreeBuilder builder;
  visit(builder);
  return std::move(builder.root);
}

std::string to_toml(const FieldTree& table) {
  std::string out;
  write_table(out, table, "");
  return out;
}

std::string to_json(const FieldTree& tree, int levels_on_own_lines) {
  std::string out;
  write_json(out, tree, levels_on_own_lines, 0);
  return out;
}

FieldTree changes_between(const FieldTree& from, const FieldTree& to) {
  if (to.kind == Kind::value || from.kind != to.kind || from.members.size() != to.members.size()) return to;
  FieldTree changes{.name = to.name};
  for (std::size_t index = 0; index < to.members.size(); ++index) {
    if (from.members[index] == to.members[index]) continue;
    changes.members.push_back(changes_between(from.members[index], to.members[index]));
    if (to.kind == Kind::list) changes.members.back().name = std::to_string(index);
  }
  return changes;
}

}  // namespace salvo
