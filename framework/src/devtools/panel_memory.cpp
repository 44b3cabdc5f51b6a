#include "devtools/panel_memory.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace salvo {
namespace {

constexpr int frames_to_settle = 5;

}  // namespace

void PanelMemory::capture() {
  ImGuiContext* context = ImGui::GetCurrentContext();
  if (context == nullptr) return;  // the overlay has not been open, so what came from the build before still holds
  panels_.clear();
  tabs_.clear();
  frames_ = frames_to_settle;
  for (const ImGuiWindow* window : context->Windows) {
    Panel& panel = panels_.emplace_back(Panel{window->Name, window->Scroll.y});
    for (const auto& pair : window->StateStorage.Data) panel.entries.push_back({pair.key, pair.val_i});
  }
  for (int index = 0; index < context->TabBars.GetMapSize(); ++index) {
    const ImGuiTabBar* bar = context->TabBars.TryGetMapData(index);
    if (bar != nullptr) tabs_.push_back({bar->ID, static_cast<std::int32_t>(bar->SelectedTabId)});
  }
}

void PanelMemory::restore() {
  if (frames_ == frames_to_settle) return;
  ++frames_;
  for (const Panel& panel : panels_) {
    ImGuiWindow* window = ImGui::FindWindowByName(panel.name.c_str());
    if (window == nullptr) continue;
    for (const Entry& entry : panel.entries) window->StateStorage.SetInt(entry.id, entry.value);
    ImGui::SetScrollY(window, panel.scroll);
  }
  for (const Entry& tab : tabs_) {
    ImGuiTabBar* bar = ImGui::GetCurrentContext()->TabBars.GetByKey(tab.id);
    if (bar != nullptr) bar->NextSelectedTabId = static_cast<ImGuiID>(tab.value);
  }
}

}  // namespace salvo
