#include "devtools/overlay/time_panel.hpp"

#include <algorithm>
#include <array>

#include "devtools/overlay/widgets.hpp"

namespace salvo {
namespace {

std::string clock_text(std::uint64_t tick) {
  const std::uint64_t seconds = tick / ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

void show_speed(TimeControl& control) {
  static constexpr std::array speeds{0.1F, 0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F};
  int index = static_cast<int>(std::ranges::find(speeds, control.speed) - speeds.begin());
  ImGui::SetNextItemWidth(em(7));
  const std::string label = fmt::format("{}x", control.speed);
  if (ImGui::SliderInt("##speed", &index, 0, speeds.size() - 1, label.c_str(), ImGuiSliderFlags_NoInput)) {
    control.speed = speeds[index];
  }
  show_tip("Slow motion and fast forward");
}

void show_buttons(TimeControl& control, const Timeline& timeline, bool replay) {
  const bool behind = timeline.tick() < timeline.end();
  const char* label = !control.paused ? "Pause###play" : (behind && !replay ? "Play on###play" : "Play###play");
  if (ImGui::Button(label, {em(4.5F), 0})) control.paused = !control.paused;
  show_tip(behind && !replay ? "Plays from this tick, and forgets what came after it (F5)" : "F5");
  ImGui::SameLine();
  if (ImGui::Button("Back")) control.step_back(timeline);
  show_tip("One tick back (F6)");
  ImGui::SameLine();
  if (ImGui::Button("Step")) control.step();
  show_tip("One tick on (F7)");
  ImGui::SameLine();
  show_speed(control);
}

void show_bar(TimeControl& control, const Timeline& timeline, bool replay) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(1.2F));
  const std::uint64_t first = timeline.first_tick();
  const auto length = static_cast<double>(std::max<std::uint64_t>(timeline.end() - first, 1));
  const auto x_of = [&](std::uint64_t tick) {
    return corner.x + size.x * static_cast<float>(static_cast<double>(tick - first) / length);
  };
  const auto bar = [&](float left, float right, float top, Color color) {
    ImGui::GetWindowDrawList()->AddRectFilled({left, corner.y + top * size.y}, {right, corner.y + size.y},
                                              to_imgui(color));
  };
  bar(corner.x, corner.x + size.x, 0, tone::well);
  bar(corner.x, x_of(timeline.tick()), 0, tone::good.faded(0.35F));
  for (const Snapshot& snapshot : timeline.snapshots())
    bar(x_of(snapshot.tick()), x_of(snapshot.tick()) + 1, 0.7F, tone::good);
  const float handle = x_of(control.target.value_or(timeline.tick()));
  bar(handle - em(0.15F), handle + em(0.15F), 0, control.target ? tone::slow : white);

  ImGui::InvisibleButton("timeline", size);
  show_tip(fmt::format("Drag to any tick. The marks are {} snapshots, which take {}.", timeline.snapshots().size(),
                       bytes_text(timeline.snapshot_bytes())));
  if (!ImGui::IsItemActive() || (!ImGui::IsItemActivated() && ImGui::GetIO().MouseDelta.x == 0)) return;
  const double share = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.0F, 1.0F);
  control.target = std::min<std::uint64_t>(first + std::llround(share * length), timeline.end());
  if (!replay) control.paused = true;
}

}  // namespace

void show_time_panel(TimeControl& control, const Timeline& timeline, bool replay) {
  show_buttons(control, timeline, replay);
  ImGui::SameLine();
  if (control.target && *control.target > timeline.tick()) {
    if (ImGui::Button("Cancel")) control.target.reset();
    ImGui::SameLine();
    ImGui::TextColored(to_imgui(tone::slow), "%s",
                       fmt::format("{} ticks to go", *control.target - timeline.tick()).c_str());
  } else {
    show_right(
        fmt::format("tick {}   {} of {}", timeline.tick(), clock_text(timeline.tick()), clock_text(timeline.end())));
  }
  show_bar(control, timeline, replay);
}

}  // namespace salvo
