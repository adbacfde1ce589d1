#include "obligations/tool/signing.hpp"

#include <algorithm>
#include <numeric>

#include "obligations/tool/workers.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t most_failures = 12;
constexpr uint64_t most_work_for_a_fault = 15'000'000;

class Signer {
 public:
  Signer(const Suite& suite, const Faults& faults)
      : suite_(suite), survey_(suite, faults), order_(suite.cases.size()), places_(order_.size()) {
    // Chance mixes the groups, or a fault's first failures would all be alike.
    std::vector<uint64_t> ranks;
    for (uint32_t i = 0; i < order_.size(); ++i) {
      ranks.push_back((survey_.trial(i).work() + 20'000) *
                      (key_of_case(suite.cases[i]) % 1000 + 1));
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](uint32_t index) { return ranks[index]; });
    for (uint32_t place = 0; place < order_.size(); ++place) places_[order_[place]] = place;
  }

  std::vector<uint32_t> keys() const {
    std::vector<uint32_t> keys;
    keys.reserve(order_.size());
    for (const uint32_t index : order_) keys.push_back(key_of_case(suite_.cases[index]));
    return keys;
  }

  Signature signature_of(const Fault& fault, const std::string& witness) {
    Signature signature{fault.clause, fault.is_misreading() ? purpose_of(fault) : "",
                        static_cast<uint32_t>(order_.size())};
    std::vector<uint32_t> reaching = survey_.reaching(fault);
    std::ranges::sort(reaching, {}, [&](uint32_t index) { return places_[index]; });
    uint64_t work = 0;
    for (const uint32_t index : reaching) {
      FaultTrial& trial = survey_.trial(index);
      work += trial.work();
      if (work > most_work_for_a_fault || signature.failures.size() >= most_failures) {
        signature.tried = std::min(signature.tried, places_[index]);
        if (suite_.cases[index].id != witness || signature.failures.size() >= most_failures) {
          continue;
        }
      }
      if (trial.shows(fault)) signature.failures.emplace_back(places_[index], trial.symptom());
    }
    return signature;
  }

 private:
  const Suite& suite_;
  Survey survey_;
  std::vector<uint32_t> order_;   // The index of the case at each place.
  std::vector<uint32_t> places_;  // Its inverse.
};

}  // namespace

Signatures signatures_of(const Faults& faults, const TextsByKey& witnesses, const Suite& suite) {
  Signer signer(suite, faults);
  Signatures signatures = parse_signatures(joined_output(faults.size(), [&](size_t index) {
    const Fault& fault = faults[index];
    // These two kinds switch on the same probe as another fault.
    const bool is_a_repeat = fault.then_probe != probe::no_probe || fault.shows_state;
    if (is_a_repeat || !witnesses.contains(fault.key)) return std::string();
    return format_signatures({.faults = {signer.signature_of(fault, witnesses.at(fault.key))}});
  }));
  signatures.cases = signer.keys();

  std::map<std::pair<const Clause*, std::string>, Signature> distinct;
  for (const Signature& fault : signatures.faults) {
    if (fault.failures.empty()) continue;
    distinct[{find_clause(fault.clause), format_signatures({.faults = {fault}})}] = fault;
  }
  signatures.faults.clear();
  for (auto& [key, fault] : distinct) signatures.faults.push_back(std::move(fault));
  return signatures;
}

}  // namespace actionnet::kit
