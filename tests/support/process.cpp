#include "support/process.hpp"

#include <algorithm>
#include <chrono>
#include <salvo/core/error.hpp>
#include <thread>

#include "core/files.hpp"

namespace salvo::test {
namespace {

constexpr std::size_t most_output = 1 << 26;

}  // namespace

std::string Process::out() const { return read_file(streams_ / "out", most_output); }
std::string Process::err() const { return read_file(streams_ / "err", most_output); }

Outcome Process::wait() {
  std::optional<int> end;
  if (!eventually([&] { return (end = status()).has_value(); })) fail("a program does not end: {}", err());
  id_.reset();
  return {end.value(), out(), err()};
}

Outcome Process::stop(int signal) {
  send(signal);
  return wait();
}

bool eventually(FunctionRef<bool()> condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  for (int wait_ms = 1; std::chrono::steady_clock::now() < limit; wait_ms = std::min(wait_ms + 1, 20)) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(wait_ms));
  }
  return false;
}

std::string VirtualScreen::focus(const std::string& title) const {
  std::string id;
  if (!eventually([&] { return !(id = xdotool({"search", "--onlyvisible", "--name", title})).empty(); })) {
    fail("no window called '{}' appears", title);
  }
  id.resize(id.find('\n'));
  xdotool({"windowfocus", "--sync", id});
  return id;
}

}  // namespace salvo::test
