#include "devtools/overlay/profiler_panel.hpp"

#include <algorithm>
#include <array>

#include "devtools/overlay/widgets.hpp"

namespace salvo {
namespace {

constexpr double budget_ms = 1000.0 / ticks_per_second;

ImColor color_of(std::string_view zone) {
  static constexpr std::array<std::uint32_t, 8> colors{0x2b86a8, 0x7a5cc7, 0x2f9470, 0xb0653a,
                                                       0xa84a86, 0x4a68c4, 0x8a8430, 0x3a8f96};
  std::size_t sum = 0;
  for (const char letter : zone) sum = sum * 31 + static_cast<unsigned char>(letter);
  return to_imgui(Color::rgb(zone == "present" ? 0x3a3563 : colors[sum % colors.size()]));
}

void show_figure(const char* name, const std::string& value, const char* tip) {
  ImGui::TableNextColumn();
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", name);
  show_text(value);
  ImGui::EndGroup();
  show_tip(tip);
}

std::string ms_text(double ms) { return fmt::format("{:.1f} ms", ms); }

void show_zone(const ZoneRecord& zone, ImVec2 min, ImVec2 max) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, {std::max(max.x - 1, min.x + 1), max.y - 1}, color_of(zone.name));
  if (max.x - min.x > em(2)) {
    const ImVec4 clip(min.x, min.y, max.x - 2, max.y);
    list.AddText(nullptr, 0, {min.x + 3, min.y}, IM_COL32_WHITE, zone.name, nullptr, 0, &clip);
  }
  if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(min, {max.x + 1, max.y})) {
    ImGui::SetTooltip(
        "%s", fmt::format("{}: {:.3f} ms", zone.name, static_cast<double>(zone.end_ns - zone.start_ns) / 1e6).c_str());
  }
}

}  // namespace

void ProfilerPanel::refresh() {
  const std::size_t size = history.size();
  if (size == 0) return;
  const bool stays_frozen = std::exchange(was_frozen_, history.frozen) && history.frozen;
  if (!stays_frozen) chosen_ = size - 1;
  const bool settling = size < 30;
  if (!history.frozen && !settling && ImGui::GetTime() < refreshed_at_ + 0.25) return;
  refreshed_at_ = ImGui::GetTime();
  const std::size_t count = history.frozen ? 1 : std::min<std::size_t>(size, 60);
  summary_ = history.summary();
  stages_ = history.stages(chosen_ + 1 - count, count);
  shown_ = history[chosen_];
}

void ProfilerPanel::show_frames(const gl::FrameStats& stats, const gl::Driver& driver) {
  refresh();
  show_graph();
  if (ImGui::BeginTable("figures", 3)) {
    show_figure("median", ms_text(summary_.median), "From one frame to the next, over those in the graph");
    show_figure("99%", ms_text(summary_.p99), "99 frames in 100 are this quick");
    show_figure("worst", ms_text(summary_.worst), "The slowest frame in the graph");
    show_figure("rate", fmt::format("{:.0f} fps", summary_.median > 0 ? 1000 / summary_.median : 0), "From the median");
    show_figure("CPU", ms_text(summary_.cpu), "The median frame's own work, without \"present\"");
    show_figure("GPU", shown_.gpu_ms ? ms_text(*shown_.gpu_ms) : (driver.software ? "software" : "-"),
                (driver.name + (driver.software ? "\nA software driver does its work in \"present\"" : "")).c_str());
    show_figure("sprites", count_text(static_cast<double>(stats.sprites)), "Drawn, after culling");
    show_figure("draws", count_text(static_cast<double>(stats.draws)), "Draw calls, without the overlay's");
    show_figure("uploaded", bytes_text(stats.bytes), "Sent to the GPU in a frame");
    show_figure("path", std::string(stats.path_name()),
                "What drew most sprites: the rasteriser, or tiles in compute shaders.\n"
                "With OpenGL 4.3, Salvo times both once the GPU takes 2 ms a frame, and keeps the faster");
    ImGui::EndTable();
  }
  show_freezing();
}

void ProfilerPanel::show_graph() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(4));
  const float step = size.x / static_cast<float>(std::max<std::size_t>(history.size(), 60));
  const double top = std::max(2 * budget_ms, 1.1 * summary_.p99);
  const auto y_of = [&](double ms) { return corner.y + size.y * static_cast<float>(1 - std::min(ms / top, 1.0)); };

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + size.x, y_of(0)}, to_imgui(tone::well));
  for (std::size_t index = 0; index < history.size(); ++index) {
    const FrameHistory::Profile& frame = history[index];
    Color color = frame.ms < 1.2 * budget_ms ? tone::good : (frame.ms < 2.2 * budget_ms ? tone::slow : tone::bad);
    if (history.frozen && index == chosen_) color = white;
    const float x = corner.x + step * static_cast<float>(index);
    list.AddRectFilled({x, y_of(frame.ms)}, {x + step, y_of(frame.cpu_ms)}, to_imgui(color.faded(0.35F)));
    list.AddRectFilled({x, y_of(frame.cpu_ms)}, {x + step, y_of(0)}, to_imgui(color));
  }
  list.AddRectFilled({corner.x, y_of(budget_ms)}, {corner.x + size.x, y_of(budget_ms) + 1}, to_imgui(tone::dim));

  ImGui::InvisibleButton("graph", size);
  show_tip("Frame times, with the CPU's part solid and a line at 60 a second. Click a frame to freeze on it.");
  if (ImGui::IsItemActive() && history.size() > 0) {
    history.frozen = was_frozen_ = true;
    const float index = std::max((ImGui::GetMousePos().x - corner.x) / step, 0.0F);
    chosen_ = std::min(static_cast<std::size_t>(index), history.size() - 1);
  }
}

void ProfilerPanel::show_freezing() {
  ImGui::Checkbox("Freeze", &history.frozen);
  ImGui::SameLine();
  bool watching = history.freeze_above_ms.has_value();
  ImGui::Checkbox("above", &watching);
  show_tip("Freezes the profiler on the first frame that is slower than this");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::DragFloat("##limit", &limit_ms_, 0.2F, 1, 1000, "%.0f ms");
  history.freeze_above_ms = watching ? std::optional(limit_ms_) : std::nullopt;
}

void ProfilerPanel::show_stages() {
  if (!begin_rows("stages", 0.7F)) return;
  double total = 1e-9;
  for (const FrameHistory::Stage& stage : stages_) total += stage.depth == 0 ? stage.ms : 0;
  const float width = ImGui::GetContentRegionAvail().x;
  for (const FrameHistory::Stage& stage : stages_) {
    if (stage.ms >= 0.01 && stage.name != "parallel") listed_.insert(stage.name);
    if (!listed_.contains(stage.name)) continue;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float length = 0.7F * width * static_cast<float>(stage.ms / total);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + length, corner.y + em(1)}, color_of(stage.name));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.2F + 0.8F * static_cast<float>(stage.depth)));
    show_text(stage.name);
    ImGui::TableNextColumn();
    show_right(fmt::format("{:.2f} ms", stage.ms));
  }
  ImGui::EndTable();
}

void ProfilerPanel::show_threads(float height) {
  if (shown_.zones.empty()) return;
  const ZoneRecord& whole = shown_.zones.front();
  std::vector<int> threads;
  for (const ZoneRecord& zone : shown_.zones) {
    if (std::ranges::find(threads, zone.thread) == threads.end()) threads.push_back(zone.thread);
  }
  std::sort(threads.begin() + 1, threads.end());

  ImGui::BeginChild("threads", {0, height});
  for (const int thread : threads) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float left = corner.x + em(4.5F);
    const float scale =
        (ImGui::GetContentRegionAvail().x - em(4.5F)) / static_cast<float>(whole.end_ns - whole.start_ns + 1);
    const auto x_of = [&](std::int64_t ns) { return left + scale * static_cast<float>(ns - whole.start_ns); };
    const int top = thread == whole.thread ? whole.depth + 1 : 0;
    float bottom = corner.y;
    for (const ZoneRecord& zone : shown_.zones) {
      if (zone.thread != thread || zone.depth < top) continue;
      const float y = corner.y + em(1.1F) * static_cast<float>(zone.depth - top);
      show_zone(zone, {x_of(zone.start_ns), y}, {x_of(zone.end_ns), y + em(1.1F)});
      bottom = std::max(bottom, y + em(1.1F));
    }
    ImGui::TextDisabled("%s", thread == whole.thread ? "main" : fmt::format("thread {}", thread).c_str());
    ImGui::SetCursorScreenPos({corner.x, std::max(bottom, corner.y + em(1))});
    ImGui::Dummy({0, 0});
  }
  ImGui::EndChild();
}

}  // namespace salvo
