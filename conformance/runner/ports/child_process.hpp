#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace actionnet::kit {

/// A program with pipes to its three streams. It runs in a process group of its own, which ends
/// with this object or with this process, so that a wrapper script leaves nothing behind.
class ChildProcess {
 public:
  using Clock = std::chrono::steady_clock;

  /// Throws PortError.
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t id() const { return pid_; }

  /// Waits a moment for the pipes, then writes what it can of `input` and removes that from it, and
  /// appends what there is to `output`. False once no more output can come.
  bool exchange(std::string_view& input, std::string& output);

  /// Closes its input and allows it `grace` to leave. Says how it ended: "exited with status 3".
  std::string end(std::chrono::milliseconds grace);

  /// The last few kilobytes of its standard error.
  const std::string& standard_error() const { return standard_error_; }

 private:
  bool has_exited() const;
  bool read_standard_error();

  pid_t pid_ = 0;
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  std::string standard_error_;
};

}  // namespace actionnet::kit
