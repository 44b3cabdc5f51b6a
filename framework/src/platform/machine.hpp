// What the benchmarks need from the operating system.
#pragma once

#include <filesystem>
#include <string>

namespace salvo {

std::string processor_name();
std::string system_name();
double processor_ms();           // that all threads of this process have used so far
bool errors_go_to_a_terminal();  // one that takes ANSI escape codes

// A shared library. It is never closed, since it may leave threads and exit handlers behind.
class SharedLibrary {
 public:
  static const char* extension();  // ".so" or ".dll"

  explicit SharedLibrary(const std::filesystem::path& file);  // what keeps it from loading is an Error
  void* function(const char* name) const;                     // a missing one is an Error

 private:
  void* handle_;
};

}  // namespace salvo
