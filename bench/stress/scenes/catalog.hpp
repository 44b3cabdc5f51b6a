#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/prepared_scene.hpp"

namespace salvo::bench {

struct SceneKey {
  std::string name;
  int value, min, max;  // `value` is the default
  std::string_view help;
};

struct SceneType {
  std::string name;
  std::string_view help;
  PreparedScene (*prepared)(const Job&, ivec2 size);
  bool only_sprites;  // so any renderer can draw it
  SceneKey count;
  std::vector<SceneKey> keys;
};

std::span<const SceneType> scene_types();
const SceneType& scene_type(std::string_view name);  // an unknown name is an Error

Job parse_job(std::string_view text);  // "sprites:count=100k:size=8"; what is wrong with it is an Error
int most_count(const Job& job);        // the scene's own limit, or fewer when the sprites are large
std::vector<Job> standard_suite(bool ramp);
inline PreparedScene prepare_scene(const Job& job, ivec2 size) { return scene_type(job.scene).prepared(job, size); }

}  // namespace salvo::bench
