#include "platform/machine.hpp"

#include <dlfcn.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <salvo/core/error.hpp>

namespace salvo {

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name")) return line.substr(std::min(line.find(':') + 2, line.size()));
  }
  return "unknown";
}

std::string system_name() {
  utsname names{};
  uname(&names);
  return fmt::format("{} {} {}", names.sysname, names.release, names.machine);
}

double processor_ms() { return static_cast<double>(std::clock()) * 1000 / CLOCKS_PER_SEC; }

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

const char* SharedLibrary::extension() { return ".so"; }

SharedLibrary::SharedLibrary(const std::filesystem::path& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (!handle_) fail("{}", dlerror());
}

void* SharedLibrary::function(const char* name) const {
  void* address = dlsym(handle_, name);
  if (!address) fail("{}", dlerror());
  return address;
}

}  // namespace salvo
