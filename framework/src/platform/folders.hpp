// Where the player's files are kept. Asking does not create a folder. With no home folder it is an Error.
// On Windows both are %APPDATA%\salvo.
#pragma once

#include <filesystem>

namespace salvo {

std::filesystem::path data_folder();    // $XDG_DATA_HOME/salvo, or ~/.local/share/salvo: scores and replays
std::filesystem::path config_folder();  // $XDG_CONFIG_HOME/salvo, or ~/.config/salvo: preferences and bindings
bool has_user_folders();                // otherwise one of those two throws an Error

}  // namespace salvo
