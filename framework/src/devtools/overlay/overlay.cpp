#include "devtools/overlay/overlay.hpp"

#include <algorithm>

#include "devtools/overlay/widgets.hpp"

namespace salvo {
namespace {

void panel(const char* name, Rect place, FunctionRef<void()> body, ImGuiWindowFlags more = 0) {
  ImGui::SetNextWindowPos({place.x, place.y});
  ImGui::SetNextWindowSize({place.width, place.height});
  const ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                 ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (ImGui::Begin(name, nullptr, fixed | more)) body();
  ImGui::End();
}

}  // namespace

Overlay::Overlay(Timeline& timeline, TimeControl& time, const Problems& problems, const OverlayOptions& options)
    : tuning(timeline.session(), options.check_output),
      timeline_(timeline),
      time_(time),
      problems_(problems),
      options_(options) {}

void Overlay::set_open(bool on) {
  open_ = on;
  if (on) timeline_.keep_snapshots();
}

void Overlay::handle(const Event& event) {
  if (event.is_press("f1")) set_open(!open_);
  if (!visible()) return;
  if (open_ && event.is_press("mouse_left")) inspector.pick(event.position);
  if (event.is_press("f5")) time_.paused = !time_.paused;
  if (event.kind != Event::Kind::press && event.kind != Event::Kind::repeat) return;
  if (event.control == "f6") time_.step_back(timeline_);
  if (event.control == "f7") time_.step();
}

void Overlay::show(const gl::FrameStats& stats, const gl::Driver& driver) {
  const vec2 size{ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
  if (size.x <= 0 || size.y <= 0) return;
  const float side = open_ ? std::floor(std::min(em(20), 0.3F * size.x)) : 0;
  if (open_) {
    panel("Game", {0, 0, side, size.y}, [&] { show_left_side(); });
    panel("Figures", {size.x - side, 0, side, size.y}, [&] { show_right_side(stats, driver); });
  }
  const float bottom = show_bottom({side, 0, size.x - 2 * side, size.y});
  field_ = {side / size.x, 0, 1 - 2 * side / size.x, std::max(1 - bottom / size.y, 0.0F)};
}

PixelRect Overlay::field(ivec2 pixels) const {
  if (!visible()) return {0, 0, pixels.x, pixels.y};
  const ivec2 corner(field_.min() * vec2(pixels) + 0.5F);
  const ivec2 size(field_.size() * vec2(pixels) + 0.5F);
  return {corner.x, corner.y, size.x, size.y};
}

void Overlay::show_problems() {
  for (const std::string& note : timeline_.notes()) show_wrapped("It may play differently: " + note, tone::slow);
  if (timeline_.difference() && !options_.replay) {
    show_wrapped("The past plays differently. Is a member missing from `fields`? --check-state finds it.", tone::bad);
  }
  for (const auto& [source, lines] : problems_.all()) {
    for (const std::string& line : lines) show_wrapped(line, tone::bad);
  }
}

void Overlay::show_left_side() {
  show_problems();
  if (!ImGui::BeginTabBar("tabs")) return;
  const auto tab = [](const char* name, bool chosen, FunctionRef<void()> body) {
    if (!ImGui::BeginTabItem(name, nullptr, chosen ? ImGuiTabItemFlags_SetSelected : 0)) return;
    body();
    ImGui::EndTabItem();
  };
  tab("Tuning", false, [&] {
    ImGui::BeginDisabled(time_.target.has_value());  // a change half way through a seek would end the recording there
    tuning.show(timeline_, !options_.replay);
    ImGui::EndDisabled();
  });
  tab("Inspector", inspector.take_new_pick(), [&] { inspector.show(timeline_.session()); });
  ImGui::EndTabBar();
}

void Overlay::show_right_side(const gl::FrameStats& stats, const gl::Driver& driver) {
  const Session& session = timeline_.session();
  if (section("Frames")) profiler.show_frames(stats, driver);
  if (!session.pools().empty() && section("Pools")) pools_.show(session);
  if (options_.game_panels && section((session.rules().title + "###game").c_str())) options_.game_panels(session);
  if (section("Stages")) profiler.show_stages();
}

// Returns its height.
float Overlay::show_bottom(Rect room) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const float threads = open_ && room.height > em(36) ? em(6.2F) : 0;
  const std::optional<std::string>& difference = timeline_.difference();
  const float height = std::floor(2 * style.WindowPadding.y + ImGui::GetFrameHeightWithSpacing() + em(1.2F) + threads +
                                  (difference ? ImGui::GetTextLineHeightWithSpacing() : 0));
  const auto body = [&] {
    show_time_panel(time_, timeline_, options_.replay);
    if (difference)
      show_wrapped(*difference + (timeline_.notes().empty() && options_.replay ? "" : " (F1 says why)"), tone::bad);
    if (threads > 0) profiler.show_threads(threads - style.ItemSpacing.y);
  };
  panel("Time", {room.x, room.height - height, room.width, height}, body, ImGuiWindowFlags_NoScrollbar);
  return height;
}

}  // namespace salvo
