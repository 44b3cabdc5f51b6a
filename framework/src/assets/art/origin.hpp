// A file or a folder that an Art takes clips from, and reads again when it changes.
#pragma once

#include <optional>
#include <salvo/assets/files.hpp>
#include <salvo/core/error.hpp>
#include <set>

#include "assets/art/packed.hpp"
#include "core/file_watch.hpp"

namespace salvo {

class ArtOrigin {
 public:
  virtual ~ArtOrigin() = default;

  // These two throw an Error for a name that is ambiguous, or whose file is broken. `has` reads a file only when the
  // names of the files do not tell.
  virtual bool has(std::string_view name) = 0;
  virtual PackedClip clip(std::string_view name) = 0;  // one that it has

  virtual void add_names(std::set<std::string>& names) = 0;
  // What is wrong with the file that should have given an unknown name. With none, it adds the names to suggest.
  virtual std::optional<std::string> explain(std::string_view /*name*/, std::set<std::string>& suggestions) {
    add_names(suggestions);
    return std::nullopt;
  }

  virtual bool is_replaced_by(const ArtOrigin& newer) const = 0;  // the same again, or one with all its names
  virtual void warm() {}
  virtual bool reload() = 0;                                   // says whether anything had changed
  virtual void add_errors(std::set<std::string>& errors) = 0;  // of files whose last good version is in use
};

// The message of the Error that `action` throws; empty when it throws none.
template <class Action>
std::string error_from(const Action& action) {
  try {
    action();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

// Reads it at once.
std::unique_ptr<ArtOrigin> file_origin(std::string_view name, const std::filesystem::path& path,
                                       const ImportOptions& options, FrameStore& store);
// Only lists it.
std::unique_ptr<ArtOrigin> folder_origin(const AssetFiles& files, FrameStore& store);

}  // namespace salvo
