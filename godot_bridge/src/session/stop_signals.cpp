#include "session/stop_signals.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace actionnet::godot {
namespace {

using Handler = void (*)(int);

#ifdef SIGHUP
constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array stop_signals{SIGINT, SIGTERM};
#endif

std::atomic<int> watchers = 0;
std::atomic<bool> was_signalled = false;

void note_signal(int number) {
  was_signalled = true;
  static_cast<void>(std::signal(number, SIG_DFL));
}

// A signal that is ignored, or that the debugger or another extension handles, is left alone.
void replace_handlers(Handler from, Handler to) {
  for (const int number : stop_signals) {
    const Handler found = std::signal(number, to);
    if (found != from) static_cast<void>(std::signal(number, found));
  }
}

}  // namespace

StopSignals::StopSignals() {
  if (watchers++ == 0) replace_handlers(SIG_DFL, note_signal);
}

StopSignals::~StopSignals() {
  if (--watchers == 0) replace_handlers(note_signal, SIG_DFL);
}

bool StopSignals::has_come() { return was_signalled; }

}  // namespace actionnet::godot
