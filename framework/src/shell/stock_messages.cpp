#include "shell/stock_messages.hpp"

#include <algorithm>
#include <cctype>
#include <embedded/assets.hpp>

#include "assets/text/languages.hpp"
#include "core/warning.hpp"

namespace salvo {
namespace {

// The tags of the framework's own tables, English first.
std::vector<std::string> stock_languages() {
  std::vector<std::string> tags{std::string(english)};
  for (const std::filesystem::path file : embedded::assets_paths) {
    if (file.parent_path() == "messages" && file.stem() != english) tags.push_back(file.stem().string());
  }
  return tags;
}

}  // namespace

Messages load_messages(const std::filesystem::path& assets) {
  Messages messages;
  for (const std::string& language : stock_languages()) {
    const std::string file = fmt::format("messages/{}.toml", language);
    messages.add(language, embedded::assets(file), file);
  }
  const AssetFiles folder = AssetFiles(assets) / "messages";
  for (const TableFile& table : message_tables(folder)) {
    if (!table.language.empty()) continue;
    warn(folder.path(table.name).string() + " is not read: name it for its language, such as ja.toml or pt-BR.toml");
  }
  messages.load(folder);
  return messages;
}

std::vector<std::string> languages_of(const std::filesystem::path& assets) {
  std::vector<std::string> tags = stock_languages();
  for (const TableFile& table : message_tables(AssetFiles(assets) / "messages")) {
    if (!table.language.empty() && std::ranges::count(tags, table.language) == 0) tags.push_back(table.language);
  }
  return tags;
}

std::string display_name(const Messages& messages, std::string_view group, std::string_view name) {
  const std::string key = fmt::format("{}.{}", group, name);
  if (messages.has(key)) return std::string(messages(key));
  std::string plain(name);
  std::ranges::replace(plain, '_', ' ');
  if (!plain.empty()) plain[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(plain[0])));
  return plain;
}

}  // namespace salvo
