#pragma once

namespace actionnet::godot {

/// Godot ends at once on SIGTERM, SIGHUP or Ctrl+C, which would lose what a server has not saved.
/// While any of these exists the signal is only noted, and the same signal again ends the process.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  static bool has_come();
};

}  // namespace actionnet::godot
