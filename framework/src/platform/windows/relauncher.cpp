#include "platform/relauncher.hpp"

namespace salvo {

Relauncher* Relauncher::get() { return nullptr; }

}  // namespace salvo
