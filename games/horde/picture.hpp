#pragma once

#include <salvo/host/playable.hpp>

namespace horde {

struct Horde;
struct Settings;

void title_screen(const Horde& game, salvo::Screen& screen, const Settings& s);
void over_screen(const Horde& game, salvo::Screen& screen, const Settings& s);

salvo::Playable playable();

}  // namespace horde
