#pragma once

#include <map>
#include <span>

#include "game/room.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {

/// Asks the scripts' handlers about each applicant, one after another. A handler may await, and an
/// applicant asks again until it is answered. Whatever is not an explicit yes is a no.
class ScriptAdmission {
 public:
  /// The faults must outlive this.
  explicit ScriptAdmission(ErrorLog& faults) : faults_(faults) {}

  Admission decide(std::span<const Variant> handlers, Applicant& applicant);

 private:
  struct Pending {
    Ref<Application> application;
    size_t asked = 0;  // Handlers.
  };

  Admission go_on(std::span<const Variant> handlers, Pending& pending);

  ErrorLog& faults_;
  std::map<PeerId, Pending> pending_;
};

}  // namespace actionnet::godot
