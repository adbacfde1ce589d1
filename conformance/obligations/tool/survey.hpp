#pragma once

// What each case of the suite reaches, and so which cases could show a fault.

#include "obligations/tool/ledger.hpp"
#include "obligations/tool/trial.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

inline Script script_of(const Case& tested) { return {tested.steps.begin(), tested.steps.end()}; }

/// 1 for a case of another layer than the fault's, and else 0. A port may not claim a later layer,
/// and its operations of an earlier layer may not share the code that the reference's do.
int lateness_of(const std::string& layer, const Fault& fault);

class Survey {
 public:
  /// Runs every case. Throws InputError if the probed reference fails one.
  Survey(const Suite& suite, const Faults& faults);

  /// Null if there is no such case, or it does not show the fault.
  const Case* confirmed(const Fault& fault, const std::string& id);
  /// Tries the cases that reach the fault's situation, those of its own layer and the quickest
  /// first, until they have cost `work_limit`. Null if none of them shows it.
  const Case* witness_of(const Fault& fault, uint64_t work_limit);

  /// Each case that a port fails if it makes that choice.
  std::vector<const Case*> cases_against(const Fault& choice);

  /// The indexes of the cases in which the fault's situation arises.
  const std::vector<uint32_t>& reaching(const Fault& fault) const { return reaching_[fault.probe]; }
  FaultTrial& trial(uint32_t index) { return trials_[index]; }

 private:
  const Suite& suite_;
  std::vector<FaultTrial> trials_;               // By case.
  std::vector<std::vector<uint32_t>> reaching_;  // The cases, by probe.
  std::map<std::string, uint32_t> by_id_;
};

}  // namespace actionnet::kit
