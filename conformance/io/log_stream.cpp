#include "io/log_stream.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace actionnet::kit {

LogStream::Buffer::~Buffer() {
  constexpr int patience_ms = 2000;
  write_held(patience_ms);
}

int LogStream::Buffer::sync() {
  const std::string text = str();
  str("");
  write_held(0);
  if (!held_.empty() && (dropped_lines_ > 0 || held_.size() + text.size() > most_held_bytes)) {
    dropped_lines_ += std::ranges::count(text, '\n');
    return 0;
  }
  held_ += text;
  write_held(0);
  return 0;
}

// A pipe that is ready takes this much without blocking. Setting O_NONBLOCK instead would change it
// for every other process that shares it.
void LogStream::Buffer::write_held(int wait_ms) {
  pollfd output{descriptor_, POLLOUT, 0};
  while (!held_.empty() && poll(&output, 1, wait_ms) > 0) {
    const ssize_t written =
        ::write(descriptor_, held_.data(), std::min<size_t>(held_.size(), _POSIX_PIPE_BUF));
    if (written <= 0) return;
    held_.erase(0, written);
    if (held_.empty() && dropped_lines_ > 0) {
      held_ = fmt::format("{} lines of this log were dropped while nothing was reading it.\n",
                          std::exchange(dropped_lines_, 0));
    }
  }
}

void open_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

}  // namespace actionnet::kit
