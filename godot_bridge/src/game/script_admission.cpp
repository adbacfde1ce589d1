#include "game/script_admission.hpp"

namespace actionnet::godot {
namespace {

// More than a server has handshakes. Peers' numbers count up, so the lowest has most likely gone.
constexpr size_t most_pending = 512;

Admission unchecked() {
  return {Admission::Verdict::denied, "The server could not check who you are."};
}

}  // namespace

Admission ScriptAdmission::decide(std::span<const Variant> handlers, Applicant& applicant) {
  Pending& pending = pending_[applicant.peer];
  // A decision about a guest is not one about a member.
  if (!pending.application || pending.application->applicant.is_guest != applicant.is_guest) {
    pending = {Ref<Application>::make()};
    pending.application->applicant = applicant;
  }
  Admission admission = go_on(handlers, pending);
  if (!pending.application->is_being_asked) {
    applicant = pending.application->applicant;
    pending_.erase(applicant.peer);
  }
  if (pending_.size() > most_pending) pending_.erase(pending_.begin());
  return admission;
}

Admission ScriptAdmission::go_on(std::span<const Variant> handlers, Pending& pending) {
  static const LastingName ask("_actionnet_ask");
  static const LastingName name("_admit");
  Application& application = *pending.application;
  while (!application.is_being_asked) {
    if (application.has_failed) return unchecked();
    if (pending.asked > 0 && !application.admission) {
      faults_.add("undecided",
                  "_admit() returned without calling admit(), deny() or postpone(), so the "
                  "applicant is denied.");
      return unchecked();
    }
    if (pending.asked > 0 && application.admission->verdict != Admission::Verdict::admitted) {
      return *application.admission;
    }
    if (pending.asked >= handlers.size()) return {};
    application.admission.reset();
    application.is_being_asked = true;
    application.errors_before = errors_outside_rules();
    const ScriptCall script_call(faults_, name, false);
    call(handlers[pending.asked++], ask, pending.application);
    if (script_call.has_failed()) {
      application.is_being_asked = false;
      return unchecked();
    }
  }
  return {Admission::Verdict::undecided};
}

}  // namespace actionnet::godot
