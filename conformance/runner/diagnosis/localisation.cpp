#include "runner/diagnosis/localisation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

bool has_gone_wrong(const Outcome& outcome) {
  return outcome.finding.symptom && !outcome.known_failure;
}

// The port's outcomes, in the order of the signatures' cases.
class PortOutcomes {
 public:
  PortOutcomes(std::vector<Outcome>& outcomes, const Signatures& signatures) {
    std::map<uint32_t, Outcome*> by_key;
    for (Outcome& outcome : outcomes) {
      if (outcome.verdict == Verdict::passed || has_gone_wrong(outcome)) {
        by_key[key_of_case(*outcome.tested)] = &outcome;
      }
    }
    for (const uint32_t key : signatures.cases) {
      const auto found = by_key.find(key);
      Outcome* outcome = outcomes_.emplace_back(found == by_key.end() ? nullptr : found->second);
      failures_before_.push_back(failures_before_.back() +
                                 (outcome != nullptr && has_gone_wrong(*outcome) ? 1 : 0));
    }
  }

  struct Likeness {
    std::vector<Outcome*> shared;  // That both fail.
    size_t same_places = 0;
    size_t same_answers = 0;
    size_t either = 0;  // The cases that both were tried on, and at least one fails.
  };

  Likeness likeness_to(const Signature& fault) const {
    Likeness likeness{.either = failures_before_.at(fault.tried)};
    for (const auto& [place, symptom] : fault.failures) {
      Outcome* outcome = outcomes_.at(place);
      if (outcome == nullptr) continue;
      if (place >= fault.tried || !has_gone_wrong(*outcome)) ++likeness.either;
      if (!has_gone_wrong(*outcome)) continue;
      likeness.shared.push_back(outcome);
      const Symptom own = *outcome->finding.symptom;
      if (own.place == symptom.place) ++likeness.same_places;
      if (own.place == symptom.place && own.answer == symptom.answer) ++likeness.same_answers;
    }
    return likeness;
  }

 private:
  std::vector<Outcome*> outcomes_;  // Null for a case that was not judged.
  std::vector<size_t> failures_before_{0};
};

// SCORE

}  // namespace

std::optional<Suspect> locate_fault(std::vector<Outcome>& outcomes, const Signatures& signatures) {
  const PortOutcomes comparison(outcomes, signatures);
  // LOCATE
  return comparison.likeness_to({}).shared.empty() ? std::nullopt : std::optional(Suspect{});
}

}  // namespace actionnet::kit
