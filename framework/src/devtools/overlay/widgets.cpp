#include "devtools/overlay/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {

void show_text(std::string_view text) { ImGui::TextUnformatted(text.data(), text.data() + text.size()); }

void show_wrapped(std::string_view text, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color).Value);
  ImGui::PushTextWrapPos();
  show_text(text);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void show_right(std::string_view text) {
  const float room = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(room, 0.0F));
  show_text(text);
}

void show_tip(std::string_view text) {
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(26));
  show_text(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool edit_text(const char* label, std::string& text) {
  const auto grow = [](ImGuiInputTextCallbackData* data) {
    auto& target = *static_cast<std::string*>(data->UserData);
    target.resize(data->BufTextLen);
    data->Buf = target.data();
    return 0;
  };
  return ImGui::InputText(label, text.data(), text.capacity() + 1, ImGuiInputTextFlags_CallbackResize, grow, &text);
}

bool section(const char* name) { return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen); }

bool begin_rows(const char* id, float name_share) {
  if (!ImGui::BeginTable(id, 2)) return false;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, name_share);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 1 - name_share);
  return true;
}

void begin_row(std::string_view name) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  show_text(name);
  ImGui::TableNextColumn();
}

bool begin_branch(std::string_view name, bool open) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth | (open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  return ImGui::TreeNodeEx("branch", flags, "%.*s", static_cast<int>(name.size()), name.data());
}

std::string count_text(double count) {
  if (count >= 1e6) return fmt::format("{:.2f}M", count / 1e6);
  const long whole = std::lround(count);
  return whole < 1000 ? std::to_string(whole) : fmt::format("{},{:03}", whole / 1000, whole % 1000);
}

std::string bytes_text(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{:.0f} kB", std::ceil(size / 1e3)) : fmt::format("{:.1f} MB", size / 1e6);
}

}  // namespace salvo
