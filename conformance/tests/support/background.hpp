#pragma once

#include <chrono>
#include <csignal>
#include <regex>

#include "runner/ports/child_process.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {

/// A server or a relay, as a process on loopback.
class Background {
 public:
  /// Its first line must name the address that it listens on.
  explicit Background(Words command) : process_(bounded(std::move(command))) {
    std::smatch found;
    wait_until([&] { return std::regex_search(out, found, std::regex(R"(on ([\d.:]+),)")); });
    address = found[1];
  }

  std::string stop(int signal = SIGTERM) {
    kill(process_.id(), signal);
    wait_until([] { return false; });
    return process_.end(std::chrono::seconds(10));
  }
  const std::string& err() const { return process_.standard_error(); }

  std::string out;
  std::string address;

 private:
  static Words bounded(Words command) {
    command.insert(command.end(), {"--port", "0", "--seconds", "60"});
    return command;
  }
  void wait_until(auto is_done) {
    for (std::string_view nothing; !is_done() && process_.exchange(nothing, out);) continue;
  }

  ChildProcess process_;
};

}  // namespace actionnet::kit
