#include "obligations/tool/signing.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <thread>

#include "io/files.hpp"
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
        if (suite_.cases[index].id != witness || signature.failures.size() >= most_failures)
          continue;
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

// The probes are global, so threads would not do.
std::string joined_output(const std::function<std::string(size_t part, size_t parts)>& work) {
  const size_t parts = std::max(std::thread::hardware_concurrency(), 1U);
  std::vector<std::pair<pid_t, std::FILE*>> children;
  for (size_t part = 0; part < parts; ++part) {
    std::FILE* file = std::tmpfile();
    const pid_t child = file != nullptr ? fork() : -1;
    if (child < 0) throw InputError("it cannot start another process");
    if (child == 0)
      _exit(std::fputs(work(part, parts).c_str(), file) < 0 || std::fflush(file) != 0);
    children.emplace_back(child, file);
  }
  std::string text;
  for (const auto& [child, file] : children) {
    if (int status = 0; waitpid(child, &status, 0) < 0 || status != 0) {
      throw InputError("one of its processes failed");
    }
    std::rewind(file);
    for (int letter = 0; (letter = std::fgetc(file)) != EOF;) text += static_cast<char>(letter);
    std::fclose(file);
  }
  return text;
}

}  // namespace

Signatures signatures_of(const Faults& faults, const TextsByKey& witnesses, const Suite& suite) {
  Signer signer(suite, faults);
  Signatures signatures = parse_signatures(joined_output([&](size_t part, size_t parts) {
    Signatures own;
    for (size_t i = part; i < faults.size(); i += parts) {
      const Fault& fault = faults[i];
      // These two kinds switch on the same probe as another fault.
      if (fault.then_probe != probe::no_probe || fault.shows_state) continue;
      if (!witnesses.contains(fault.key)) continue;
      own.faults.push_back(signer.signature_of(fault, witnesses.at(fault.key)));
    }
    return format_signatures(own);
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
