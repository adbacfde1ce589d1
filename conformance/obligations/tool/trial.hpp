#pragma once

// Runs one case on the probed reference: with no fault, to see what it reaches, and then with one.

#include <optional>
#include <string>

#include "fuzzer/port/script.hpp"
#include "obligations/tool/faults.hpp"
#include "runner/diagnosis/signatures.hpp"

namespace actionnet::kit {

/// The probes that a run records. Those of `math` are most of any tick's work, so only a case of
/// that layer records them.
struct Watchlist {
  void add(const Fault& fault);

  probe::Selection in_math;
  probe::Selection elsewhere;
};
Watchlist watchlist_of(const Faults& faults);

class FaultTrial {
 public:
  /// Of a case that has its answers. Both of these leave the probes' readings for the caller.
  static FaultTrial of_case(Script script, const Watchlist& watched);
  /// Nothing if the requests cannot be a case of that layer.
  static std::optional<FaultTrial> of_requests(Script requests, const std::string& layer,
                                               const Watchlist& watched);

  /// Whether the reference gave the case's answers.
  bool is_passed() const;
  /// Whether a port with that fault fails the case, in the way that the fault asks for.
  bool shows(const Fault& fault);

  /// How it failed, after `shows` was true.
  Symptom symptom() const { return symptom_; }
  /// Whether a port that makes any one of these choices passes the case.
  bool allows(const Faults& choices);

  /// Null if the requests turn out to have no answers that every port must give.
  const Script* answered_case();

  /// The processor time that it took, in units of 10 ns.
  uint64_t work() const { return work_; }

 private:
  bool fails_at(size_t index, const Fault& fault, const Answer& answer) const;
  bool differs(const Fault& fault, bool is_judged);

  Script script_;
  std::string layer_;
  std::vector<Answer> answers_;  // Whole, as the reference gives them.
  enum class Answers : uint8_t { to_be_added, added, unsettled } state_ = Answers::added;
  std::vector<probe::Number> arisen_;  // The probes whose situations it has.
  Symptom symptom_;
  uint64_t work_ = 0;
};

}  // namespace actionnet::kit
