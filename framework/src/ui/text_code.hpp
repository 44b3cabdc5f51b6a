#pragma once

#include <salvo/ui/text.hpp>

namespace salvo {

struct TextPiece {
  UiText::Kind kind = UiText::Kind::plain;
  std::string_view text;
};

// Takes the first piece off a UiText's code. A damaged code, as from a saved run, reads as empty text.
TextPiece take_piece(std::string_view& code);

}  // namespace salvo
