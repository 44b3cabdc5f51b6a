#include "host/flags.hpp"

#include <CLI/CLI.hpp>
#include <filesystem>
#include <salvo/core/error.hpp>
#include <salvo/core/version.hpp>
#include <sstream>

#include "core/files.hpp"

namespace salvo {
namespace {

void refuse_unknown_flags(const CLI::App& app, const std::map<std::string, std::string>& refused) {
  for (const std::string& word : app.remaining()) {
    if (!word.starts_with("--") || word == "--") continue;
    const std::string name = word.substr(0, word.find('='));
    if (const auto reason = refused.find(name); reason != refused.end()) {
      throw CLI::ValidationError(fmt::format("{} {}", name, reason->second));
    }
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
    throw CLI::ValidationError(unknown_name("flag", name, known));
  }
}

}  // namespace

Flags::Flags(const std::string& command, const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, std::filesystem::path(command).filename().string())) {
  app_->allow_windows_style_options(false);  // or there "/games/replay" would be a flag
  app_->set_version_flag("--version", fmt::format("Salvo {}", version()));
  app_->footer(footer);
  app_->get_formatter()->column_width(32);
  app_->allow_extras();
}

Flags::~Flags() = default;

void Flags::argument(const char* name, std::string& target, const std::string& help, bool required) {
  app_->add_option(name, target, help)->type_name("")->required(required);
}

void Flags::flag(const char* name, bool& target, const std::string& help) { app_->add_flag(name, target, help); }

void Flags::option(const char* name, const std::string& form, const std::string& help, Take take) {
  const auto take_all = [name, form, take = std::move(take)](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      if (!take(text)) throw CLI::ValidationError(fmt::format("{} takes {}, not '{}'", name, form, text));
    }
    return true;
  };
  app_->add_option(name, take_all, help)->type_name(form)->take_all();
}

void Flags::refuse(std::string_view name, std::string_view reason) { refused_.emplace(name, reason); }

std::optional<int> Flags::parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
    refuse_unknown_flags(*app_, refused_);
    if (app_->remaining_size() > 0) throw CLI::ValidationError("'" + app_->remaining().back() + "' was not expected");
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    const int status = app_->exit(request, answer);
    write_file("-", answer.str());
    return status;
  } catch (const CLI::ParseError& error) {
    std::fprintf(stderr, "%s: %s (see --help)\n", app_->get_name().c_str(), error.what());
    return wrong_usage;
  }
  return std::nullopt;
}

std::optional<ivec2> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const ivec2 size{parse_number<int>(text.substr(0, cross)).value_or(0),
                   parse_number<int>(text.substr(cross + 1)).value_or(0)};
  return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace salvo
