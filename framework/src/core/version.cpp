#include <salvo/core/version.hpp>

namespace salvo {

std::string_view version() { return SALVO_VERSION; }

}  // namespace salvo
