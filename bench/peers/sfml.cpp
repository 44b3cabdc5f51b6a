#include "sfml.hpp"

namespace salvo::bench {

Painter* salvo_open_painter(const PainterSetup& setup) { return new SfmlPainter<Painter>(setup); }

}  // namespace salvo::bench
