// Dear ImGui, for a game's own panel. No other header of Salvo brings it in.
//
//   void panels(const Rain& rain) { ImGui::Text("%d splashes", rain.splashes); }
//
// A function like this, beside the game's type, fills a section of the overlay. It may open windows of its own.
#pragma once

#include <imgui.h>
