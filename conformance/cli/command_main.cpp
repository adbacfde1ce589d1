#include "actionnet/kit/command_main.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/own_vectors.hpp"
#include "io/log_stream.hpp"

namespace actionnet::kit {

int command_main(int argc, char** argv, const Games& games, const char* vectors) {
  open_standard_streams();
  // A write to a closed pipe, or past a limit on a file's size, then fails and does not kill.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  LogStream err(STDERR_FILENO);
  LogStream server_out(STDOUT_FILENO);
  Console console{std::cout, err, isatty(STDERR_FILENO) == 1, server_out};
  return static_cast<int>(
      actionnet_main({argv, argv + argc}, console, games, own_vectors(vectors)));
}

}  // namespace actionnet::kit
