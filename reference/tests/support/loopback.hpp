#pragma once

// For tests with real sockets and files.

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/transport/system.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {

[[nodiscard]] bool eventually(auto is_done) {
  for (const Time began = steady_time(); !has_passed(20 * second_us, began, steady_time());) {
    if (is_done()) return true;
  }
  return false;
}

/// A test with a folder of its own, which is also the folder for keys.
class WithKeyFolder : public ::testing::Test {
 protected:
  WithKeyFolder() { setenv("ACTIONNET_KEYS", folder.c_str(), 1); }
  ~WithKeyFolder() override { std::filesystem::remove_all(folder); }

  static std::string text_in(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
  }
  static void write_text(const std::filesystem::path& file, const std::string& text) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << text;
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("actionnet-keys-" + std::to_string(getpid()));
};

}  // namespace actionnet::testing
