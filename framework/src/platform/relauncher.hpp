#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace salvo {

// Replaces the running program with its rebuilt file, which gets the same arguments and a message.
class Relauncher {
 public:
  // Null where a running program's file cannot be rebuilt. First call it before the program opens any file.
  static Relauncher* get();
  virtual ~Relauncher() = default;

  // Whether the file is a new one that is whole, has not changed since the last call, and has not failed a trial.
  virtual bool rebuilt() = 0;
  // Runs the new file beside this program until it calls `pass_trial`. False if it is still being written. If it ends
  // in any other way, or takes too long, that is an Error with its last words.
  virtual bool try_out(std::string_view message) = 0;
  virtual void become(std::string_view message) = 0;  // returns only if the file has changed since its trial

  // In the new program.
  virtual std::optional<std::string> take_message() = 0;
  virtual bool on_trial() const = 0;
  virtual void pass_trial() = 0;  // ends it at once
};

}  // namespace salvo
