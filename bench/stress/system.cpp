#include "system.hpp"

#include <dlfcn.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <salvo/core/error.hpp>

#include "platform/window.hpp"

namespace salvo::bench {
namespace {

std::atomic<bool> interrupt_seen = false;

}  // namespace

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

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

bool has_x_display() {
  const char* display = std::getenv("DISPLAY");
  return display && *display && has_display();
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction found{};
    sigaction(number, nullptr, &found);
    if (found.sa_handler != SIG_IGN) std::signal(number, [](int) { interrupt_seen = true; });
  }
}

bool interrupted() { return interrupt_seen; }

Module::Module(std::string_view peer) {
  const std::filesystem::path prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  const std::filesystem::path file = prefix / "lib/salvo" / fmt::format("peer-{}.so", peer);
  if (!exists(file)) fail("its library was not found when salvo-bench was built; bench/peers/compare installs it");
  handle_ = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle_) fail("{}", dlerror());
}

void* Module::function(const char* name) const {
  void* address = dlsym(handle_, name);
  if (!address) fail("{}", dlerror());
  return address;
}

}  // namespace salvo::bench
