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
    size_t either = 0;        // The cases that both were tried on, and at least one fails.
    bool is_partial = false;  // The port was not tried on every case that the fault fails.
  };

  Likeness likeness_to(const Signature& fault) const {
    Likeness likeness{.either = failures_before_.at(fault.tried)};
    for (const auto& [place, symptom] : fault.failures) {
      Outcome* outcome = outcomes_.at(place);
      likeness.is_partial = likeness.is_partial || outcome == nullptr;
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

// The weights below were fitted to the misreadings, each with its own signature left out.

// From 0 to 1. One shared case proves less than many.
double score_of(const PortOutcomes::Likeness& likeness) {
  const size_t agreement =
      likeness.shared.size() + 2 * likeness.same_places + 2 * likeness.same_answers;
  return static_cast<double>(agreement) / static_cast<double>(5 * (likeness.either + 1));
}

struct Candidate {
  double score = 0;
  const Signature* likest = nullptr;
  PortOutcomes::Likeness likeness;
  // Many faults that are about as like the port as the likest add a little.
  double odds = 0;
  size_t named_by = 0;  // The failures that name the clause already.
};

constexpr double softness = 0.02;
constexpr double weight_of_names = 0.15;
// A mistake seldom fails a case of an earlier layer than its own.
constexpr double cost_of_a_later_layer = 0.3;

std::map<const Clause*, Candidate> candidates_for(const PortOutcomes& port,
                                                  const Signatures& signatures) {
  std::map<const Clause*, Candidate> candidates;
  for (const Signature& fault : signatures.faults) {
    PortOutcomes::Likeness likeness = port.likeness_to(fault);
    // After only a part of the suite, most faults would seem to fit.
    if (likeness.shared.empty() || (likeness.is_partial && likeness.same_answers == 0)) continue;
    const Clause* clause = find_clause(fault.clause);
    if (clause == nullptr) continue;
    const double score = score_of(likeness);
    Candidate& candidate = candidates[clause];
    candidate.odds += std::exp(score / softness);
    if (score > candidate.score || (score == candidate.score && !fault.missed.empty())) {
      std::tie(candidate.score, candidate.likest) = std::pair(score, &fault);
      candidate.likeness = std::move(likeness);
    }
  }
  return candidates;
}

}  // namespace

std::optional<Suspect> locate_fault(std::vector<Outcome>& outcomes, const Signatures& signatures) {
  auto candidates = candidates_for(PortOutcomes(outcomes, signatures), signatures);
  size_t failures = 0;
  size_t first_layer = SIZE_MAX;
  for (const Outcome& outcome : outcomes) {
    if (!has_gone_wrong(outcome)) continue;
    ++failures;
    first_layer = std::min(first_layer, layer_rank(outcome.tested->layer));
    const auto named = candidates.find(find_clause(outcome.finding.clause));
    if (named != candidates.end()) ++named->second.named_by;
  }
  const auto rating = [&](const auto& entry) {
    const auto& [clause, candidate] = entry;
    const bool is_later = layer_rank(clause->id.substr(0, clause->id.find('.'))) > first_layer;
    return softness * std::log(candidate.odds) - (is_later ? cost_of_a_later_layer : 0) +
           weight_of_names * static_cast<double>(candidate.named_by) /
               static_cast<double>(failures);
  };
  const auto best = std::ranges::max_element(candidates, {}, rating);
  if (best == candidates.end() || rating(*best) <= 0) return std::nullopt;
  const auto& [clause, candidate] = *best;
  const bool is_exact = candidate.likeness.same_answers == candidate.likeness.either;
  // Each case of the first layer tests one function, so there the earliest clause is at fault.
  if (first_layer == 0 && !is_exact) return std::nullopt;
  for (Outcome* outcome : candidate.likeness.shared) outcome->finding.clause = clause->id;
  return Suspect{clause->id, is_exact ? candidate.likest->missed : ""};
}

}  // namespace actionnet::kit
