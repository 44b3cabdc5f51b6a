#include "viewer/sidebar.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <utility>

namespace salvo::viewer {
namespace {

constexpr int control_rows = 8, hint_rows = 5;

void show_file(Workbench& bench) {
  const std::filesystem::path& path = bench.document()->path;
  const std::filesystem::path name = (path.has_filename() ? path : path.parent_path()).filename();
  const std::size_t frames = bench.artwork().frames.size();
  ImGui::TextWrapped("%s", name.c_str());
  ImGui::TextDisabled("%zu %s", frames, frames == 1 ? "frame" : "frames");
  ivec2 cell = bench.cell();
  if (frames == 1 || cell != ivec2(0)) {
    ImGui::InputInt2("Grid cell", &cell.x);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("Cuts a sheet into frames of this width and height");
    if (cell != bench.cell()) bench.open(path, cell);
  }
  if (bool driving = bench.character.has_value();
      bench.can_drive() && ImGui::Checkbox("Drive with the keys", &driving)) {
    driving ? bench.drive() : bench.character.reset();
  }
}

std::string summary(const Artwork::Clip& clip) {
  if (clip.frames.size() == 1) return "still";
  if (clip.plays == 0) return fmt::format("{}, {}", clip.frames.size(), clip.ping_pong ? "ping-pong" : "loop");
  return fmt::format("{}, {}", clip.frames.size(), clip.plays == 1 ? "once" : fmt::format("{} times", clip.plays));
}

// A name is drawn as text and never used as a label, where "##" would have a meaning.
void show_clip(Workbench& bench, int index) {
  const Artwork::Clip& clip = bench.artwork().clips[index];
  const std::string note = summary(clip);
  const float left = ImGui::GetCursorPosX();
  const float note_left = left + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(note.c_str()).x;
  ImGui::PushID(index);
  if (ImGui::Selectable("##clip", index == bench.playback.clip())) bench.choose_clip(index);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", clip.name.c_str());
  ImGui::PopID();
  ImGui::SameLine(left);
  ImGui::TextUnformatted(clip.name.c_str());
  if (left + ImGui::CalcTextSize(clip.name.c_str()).x >= note_left) return;
  ImGui::SameLine(note_left);
  ImGui::TextColored(ImGui::GetStyleColorVec4(index == bench.playback.clip() ? ImGuiCol_Text : ImGuiCol_TextDisabled),
                     "%s", note.c_str());
}

// Scrolls the list when the keys have chosen a clip that is out of sight.
void follow_choice(int clip) {
  int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"));
  if (std::exchange(followed, clip) == clip) return;
  const float row = ImGui::GetTextLineHeightWithSpacing(), top = static_cast<float>(clip) * row;
  ImGui::SetScrollY(std::fmin(std::fmax(ImGui::GetScrollY(), top + 2 * row - ImGui::GetWindowHeight()), top));
}

void show_clips(Workbench& bench) {
  const float below = control_rows * ImGui::GetFrameHeightWithSpacing() + hint_rows * ImGui::GetTextLineHeight();
  const float height = std::fmax(ImGui::GetContentRegionAvail().y - below, 4 * ImGui::GetFrameHeight());
  if (!ImGui::BeginListBox("##clips", {-1, height})) return;
  follow_choice(bench.playback.clip());
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_SliderGrab));
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(bench.artwork().clips.size()));
  while (rows.Step()) {
    for (int index = rows.DisplayStart; index < rows.DisplayEnd; ++index) show_clip(bench, index);
  }
  ImGui::PopStyleColor();
  ImGui::EndListBox();
}

void show_transport(Workbench& bench) {
  const ImVec2 third((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, 0);
  const bool stopped = bench.paused || (!bench.character && bench.playback.finished(bench.artwork()));
  if (ImGui::Button("< Step", third)) bench.step_by(-1);
  ImGui::SameLine();
  if (ImGui::Button(stopped ? "Play###pause" : "Pause###pause", third)) bench.toggle_pause();
  ImGui::SameLine();
  if (ImGui::Button("Step >", third)) bench.step_by(1);

  const int steps = static_cast<int>(bench.clip().frames.size());
  int step = bench.playback.step(bench.artwork()) + 1;
  if (ImGui::SliderInt("Step", &step, 1, steps, fmt::format("%d of {}", steps).c_str(), ImGuiSliderFlags_AlwaysClamp)) {
    bench.choose_step(step - 1);
  }
  ImGui::SliderFloat("Speed", &bench.speed, 0.1F, 10, "%.2fx",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void show_pair(const char* left_label, bool& left, const char* right_label, bool& right) {
  ImGui::Checkbox(left_label, &left);
  ImGui::SameLine(ImGui::GetWindowWidth() / 2);
  ImGui::Checkbox(right_label, &right);
}

void show_look(Look& look) {
  if (ImGui::SliderFloat("Zoom", &look.zoom, Look::least_zoom, Look::most_zoom, "%.2fx",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
    look.fit = false;
  }
  ImGui::Checkbox("Fit to the window (0)", &look.fit);
  show_pair("Flip x (X)", look.flip_x, "Flip y (Y)", look.flip_y);
  show_pair("Pivot (V)", look.pivot, "Trim (T)", look.outlines);
  show_pair("Smooth", look.smooth, "Light", look.light);
}

void show_hints(const Workbench& bench) {
  ImGui::TextDisabled("%s", bench.character ? "P pauses; comma and period step."
                                            : "Space pauses; Left and Right step.\nUp and Down choose the clip.");
  ImGui::TextDisabled("The wheel zooms; dragging pans.\nDrop a file to open it.\nEdits show when they are saved.");
}

}  // namespace

void show_sidebar(Workbench& bench, float share) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({display.x * share, display.y});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("Viewer", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  show_file(bench);
  show_clips(bench);
  show_transport(bench);
  ImGui::Separator();
  show_look(bench.look);
  ImGui::Separator();
  show_hints(bench);
  ImGui::End();
}

}  // namespace salvo::viewer
