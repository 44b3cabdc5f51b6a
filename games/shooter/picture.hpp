#pragma once

#include <salvo/host/playable.hpp>

namespace shooter {

struct Shooter;
struct Settings;

void title_screen(const Shooter& game, salvo::Screen& screen, const Settings& s);
void over_screen(const Shooter& game, salvo::Screen& screen, const Settings& s);
std::optional<std::string> score_table(const Shooter& game, int players);

salvo::Playable playable();

}  // namespace shooter
