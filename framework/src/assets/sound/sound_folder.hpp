#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "assets/sound/sound_file.hpp"

namespace salvo {

// The sounds of a folder and its subfolders, by name: "ui/click.ogg" is "ui/click", and also "ui/click.ogg". It only
// lists the files, so whatever is wrong with one shows when it is asked for.
class SoundFolder {
 public:
  explicit SoundFolder(const AssetFiles& folder);

  void add_built_in(const std::string& name, std::string_view bytes);  // unless the folder has that name

  bool has(std::string_view name) const { return sounds_.contains(name); }
  // An Error for a name that no file has, or two. The file stays at its address.
  const SoundFile& find(std::string_view name) const;
  std::string why_unread(std::string_view name) const;  // of a file that is there and is no sound; else empty

 private:
  AssetFiles folder_;
  FileList others_;
  std::multimap<std::string, SoundFile, std::less<>> sounds_;  // by the name without its extension
};

}  // namespace salvo
