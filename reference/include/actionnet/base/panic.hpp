#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace actionnet {

/// For a mistake in the calling program, never for bad input. It ends the program in every kind of
/// build, since going on would be undefined.
[[noreturn]] inline void panic(const std::string& message) {
  std::fprintf(stderr, "actionnet: %s\n", message.c_str());
  std::abort();
}

}  // namespace actionnet
