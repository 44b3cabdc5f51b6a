#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "support/helpers.hpp"

namespace salvo {

// A test whose player has a fresh home folder, with a name that is not plain ASCII.
class HomeTest : public testing::Test {
 protected:
  HomeTest() {
    setenv("XDG_DATA_HOME", (home / "data").c_str(), 1);
    setenv("XDG_CONFIG_HOME", (home / "config").c_str(), 1);
    setenv("LC_ALL", "C", 1);
  }

  static std::string warnings_of(FunctionRef<void()> action) {
    testing::internal::CaptureStderr();
    action();
    return testing::internal::GetCapturedStderr();
  }

  test::TemporaryFolder folder;
  const std::filesystem::path home = folder / "tést 游戏";
};

}  // namespace salvo
