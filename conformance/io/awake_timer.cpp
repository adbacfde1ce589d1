#include "io/awake_timer.hpp"

#include <atomic>
#include <csignal>
#include <utility>

namespace actionnet::kit {
namespace {

std::atomic<uint32_t> all_resumptions = 0;

bool count_resumptions() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { ++all_resumptions; };
  action.sa_flags = SA_RESTART;
  return sigaction(SIGCONT, &action, nullptr) == 0;
}

}  // namespace

AwakeTimer::AwakeTimer() : resumptions_(all_resumptions) {
  [[maybe_unused]] static const bool is_counting = count_resumptions();
}

std::chrono::microseconds AwakeTimer::elapsed() {
  using std::chrono::duration_cast, std::chrono::microseconds;
  Clock::time_point now;
  uint32_t resumptions = 0;
  // A suspension between these two reads would be laid to the wrong interval.
  do {
    resumptions = all_resumptions;
    now = Clock::now();
  } while (resumptions != all_resumptions);
  if (std::exchange(resumptions_, resumptions) != resumptions) {
    suspended_ += duration_cast<microseconds>(now - read_);
  }
  read_ = now;
  return duration_cast<microseconds>(now - began_) - suspended_;
}

}  // namespace actionnet::kit
