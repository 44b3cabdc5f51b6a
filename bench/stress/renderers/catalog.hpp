#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "measure/contestant.hpp"
#include "renderers/display.hpp"
#include "scenes/catalog.hpp"

namespace salvo::bench {

struct RendererType {
  enum class Draws { anything, sprites, battle };

  std::string name;
  std::string_view help;
  Draws draws;
  std::unique_ptr<Contestant> (*contestant)(const std::string& name, const Job& job, Display& display);
  bool peer = false;
  bool needs_x = false;

  bool can_draw(const SceneType& scene) const;
  std::string obstacle() const;  // why it cannot run here; empty when it can
};

std::span<const RendererType> renderer_types();
const RendererType& renderer_type(std::string_view name);  // an unknown name is an Error

}  // namespace salvo::bench
