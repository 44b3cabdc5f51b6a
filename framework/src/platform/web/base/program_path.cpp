#include "core/system.hpp"

namespace salvo {

std::filesystem::path program_path() { return "/game/program"; }  // the page unpacks the assets beside it

}  // namespace salvo
