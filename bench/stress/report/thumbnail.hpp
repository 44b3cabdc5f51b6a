#pragma once

#include <salvo/assets/image.hpp>

namespace salvo::bench {

// An opaque picture, reduced by a whole factor until it is small enough to embed in a report.
Image thumbnail(const Image& picture);

}  // namespace salvo::bench
