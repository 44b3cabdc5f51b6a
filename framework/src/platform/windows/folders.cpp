#include "platform/folders.hpp"

#include <cstdlib>
#include <salvo/core/error.hpp>

namespace salvo {
namespace {

// A relative path counts as unset, so that nothing lands in the working folder.
std::filesystem::path application_data() {
  const wchar_t* value = _wgetenv(L"APPDATA");
  return value != nullptr && std::filesystem::path(value).is_absolute() ? value : L"";
}

}  // namespace

bool has_user_folders() { return !application_data().empty(); }

std::filesystem::path data_folder() {
  if (!has_user_folders()) fail("there is no folder for the player's files: APPDATA is not a full path");
  return application_data() / "salvo";
}

std::filesystem::path config_folder() { return data_folder(); }

}  // namespace salvo
