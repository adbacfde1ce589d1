#include "matches/run_time.hpp"

#include <atomic>

namespace actionnet::kit {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};
std::atomic<bool> was_signalled = false;

}  // namespace

RunTime::RunTime(int64_t duration_us) : duration_us_(duration_us) {
  was_signalled = false;
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { was_signalled = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (size_t i = 0; i < stop_signals.size(); ++i) {
    sigaction(stop_signals[i], &action, &previous_[i]);
  }
  // As under nohup.
  if (previous_.back().sa_handler == SIG_IGN) sigaction(SIGHUP, &previous_.back(), nullptr);
}

RunTime::~RunTime() {
  for (size_t i = 0; i < stop_signals.size(); ++i) {
    sigaction(stop_signals[i], &previous_[i], nullptr);
  }
}

int64_t RunTime::elapsed_us() const { return timer_.elapsed().count(); }

bool RunTime::is_interrupted() { return was_signalled; }

bool RunTime::is_over() const {
  return was_signalled || (duration_us_ > 0 && elapsed_us() >= duration_us_);
}

}  // namespace actionnet::kit
