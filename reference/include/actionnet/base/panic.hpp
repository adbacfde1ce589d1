#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace actionnet {

/// For a bug in the calling program, never for bad input. Aborts in every build type, since
/// continuing would be undefined behaviour.
[[noreturn]] inline void panic(const std::string& message) {
  std::fprintf(stderr, "actionnet: %s\n", message.c_str());
  std::abort();
}

}  // namespace actionnet
