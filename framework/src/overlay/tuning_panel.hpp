#pragma once

#include <salvo/runtime/timeline.hpp>
#include <string>

namespace salvo {

// The settings' widgets, with reset and save.
class TuningPanel {
 public:
  explicit TuningPanel(const Session& session);

  void show(Timeline& timeline, bool editable);
  void set_baseline(const AnySettings& settings) { baseline_ = settings; }  // what Reset goes back to

 private:
  void apply(Timeline& timeline);
  void show_saving(const AnySettings& settings);

  AnySettings baseline_;
  AnySettings draft_;  // may be refused while a widget is in use
  std::string error_;
  std::string file_;
  std::string saved_;  // what the last save came to
  bool replacing_ = false;
};

}  // namespace salvo
