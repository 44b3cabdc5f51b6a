#pragma once

#include <functional>
#include <string>

#include "runtime/replay/timeline.hpp"

namespace salvo {

// The settings' widgets, with reset and save.
class TuningPanel {
 public:
  using CheckOutput = std::function<void(const std::filesystem::path&)>;  // throws an Error for a file that is in use

  TuningPanel(const Session& session, CheckOutput check_output);

  void show(Timeline& timeline, bool editable);
  void set_baseline(const AnySettings& settings) { baseline_ = settings; }  // what Reset goes back to

 private:
  void apply(Timeline& timeline);
  void show_saving(const AnySettings& settings);

  CheckOutput check_output_;
  AnySettings baseline_;
  AnySettings draft_;  // may be refused while a widget is in use
  std::string error_;
  std::string file_;
  std::string saved_;  // what the last save came to
  bool replacing_ = false;
};

}  // namespace salvo
