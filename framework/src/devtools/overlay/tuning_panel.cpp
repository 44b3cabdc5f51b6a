#include "devtools/overlay/tuning_panel.hpp"

#include <salvo/core/error.hpp>

#include "core/files.hpp"
#include "devtools/overlay/settings_widgets.hpp"
#include "devtools/overlay/widgets.hpp"

namespace salvo {

TuningPanel::TuningPanel(const Session& session, CheckOutput check_output)
    : check_output_(std::move(check_output)),
      baseline_(session.next_settings()),
      draft_(baseline_),
      file_(session.rules().id + ".toml") {}

void TuningPanel::show(Timeline& timeline, bool editable) {
  if (!ImGui::IsAnyItemActive()) draft_ = timeline.chosen_settings();
  bool changed = false;
  const auto widgets = [&](bool (*edit)(AnySettings&)) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, editable ? 1 : 0.7F);
    changed |= edit(draft_);
    ImGui::PopStyleVar();
  };
  widgets(edit_featured);
  if (section("Settings")) {
    ImGui::BeginDisabled(!editable);
    if (ImGui::Button("Reset")) {
      draft_ = baseline_;
      changed = true;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    show_saving(timeline.chosen_settings());
    if (!error_.empty()) show_wrapped(error_, tone::bad);
    widgets(edit_settings);
    show_wrapped(editable ? "* applies from the next game\nCtrl-click a slider to type" : "A replay cannot be tuned.",
                 tone::dim);
  }
  if (timeline.tick() + 1 < timeline.end() && timeline.chosen_settings() != timeline.session().next_settings()) {
    show_wrapped("This tick was played with other values. Play on uses those above.", tone::slow);
  }
  if (changed && editable) apply(timeline);
}

void TuningPanel::apply(Timeline& timeline) {
  try {
    timeline.tune(draft_);
    error_.clear();
  } catch (const Error& error) {
    error_ = error.what();
  }
}

void TuningPanel::show_saving(const AnySettings& settings) {
  if (ImGui::Button(replacing_ ? "Replace###save" : "Save as###save")) {
    std::error_code ignored;
    const bool confirmed = std::exchange(replacing_, false);
    try {
      if (file_.empty()) fail("Type a file's name first");
      check_output_(file_);
      replacing_ = !confirmed && std::filesystem::exists(file_, ignored);
      if (!replacing_) write_file(file_, settings.toml());
      saved_ = (replacing_ ? "There is already a " : "Saved ") + std::filesystem::absolute(file_, ignored).string();
    } catch (const Error& error) {
      saved_ = error.what();
    }
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (edit_text("##file", file_)) replacing_ = false;
  if (!saved_.empty()) show_wrapped(saved_, tone::slow);
}

}  // namespace salvo
