#pragma once

#include "game/view.hpp"

namespace actionnet::godot {

/// A script's way of changing a state, during one call.
class ControlsHandle : public View {
 public:
  static constexpr const char* class_name = "ActionNetControls";
  using View::View;

  /// Call it for each change.
  virtual Controls& change() = 0;
};

class SimulationHandle : public ControlsHandle {
 public:
  static constexpr const char* class_name = "ActionNetSimulation";
  using ControlsHandle::ControlsHandle;

  void begin(Simulation& sim);
  /// Undoes every change since `begin` unless it has succeeded.
  void end(bool has_succeeded);
  Simulation& change() override;

 private:
  Simulation* sim_ = nullptr;
  bool has_changed_ = false;
  Simulation::Savepoint before_;
};

class AuthorityHandle : public ControlsHandle {
 public:
  static constexpr const char* class_name = "ActionNetAuthority";
  using ControlsHandle::ControlsHandle;

  Authority& change() override { return *authority; }

  /// While the view is lent.
  Authority* authority = nullptr;
};

/// False if it is refused. As in C++, that changes nothing and the rule goes on.
bool give(ControlsHandle& self, const Command& command);

void describe_controls();

}  // namespace actionnet::godot
