#pragma once

#include <salvo/draw/canvas.hpp>

namespace salvo {

Message in_words(std::string_view code, const Canvas& canvas);  // a UiText's code, in the frame's language

}  // namespace salvo
