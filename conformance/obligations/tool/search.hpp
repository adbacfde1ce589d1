#pragma once

// The guided search. It keeps, for each fault that no case shows yet, the cases that came nearest
// to the fault's situation, and varies them. A case that brings the situation about is then run
// with the fault. If the answer changes, the case is minimised and becomes a vector.

#include <chrono>
#include <memory>

#include "fuzzer/families/families.hpp"
#include "fuzzer/variation/variator.hpp"
#include "obligations/tool/minimise.hpp"
#include "obligations/tool/nearest_cases.hpp"

namespace actionnet::kit {

class Search {
 public:
  /// Is given each new case, with the fault that it was made for. It gives the case's id.
  using Keeper = std::function<std::string(const Witness&, const Fault&)>;
  /// Is told which case shows a fault.
  using Listener = std::function<void(const Fault&, const std::string& id)>;

  Search(const std::vector<const Fault*>& wanted, const Faults& all, uint64_t seed, Keeper keep,
         Listener on_shown);

  /// A case to begin from.
  void add_seed(const Script& script, const std::string& layer);
  /// Stops looking for it, unless the case is of another layer than the fault's.
  void note_shown(const Fault& fault, const std::string& layer);
  /// Tries a case that somebody wrote on every fault. False if it cannot be a case of that layer.
  bool try_written(const Script& written, const std::string& layer);

  void run_until(std::chrono::steady_clock::time_point end);

  /// Otherwise a fault is only shown by a case of its own layer.
  bool accepts_other_layers = false;

  uint64_t runs() const { return runs_; }

 private:
  struct Target {
    const Fault* fault = nullptr;
    probe::Number guide = 0;  // The probe whose distance is to fall.
    // By the kind of case, since each kind can come near in its own way.
    std::map<int, NearestCases> nearest;
    uint32_t tries = 0;
    int lateness = 2;  // Of the case that shows it; 2 if there is none.
  };

  bool could_improve(const Target& target, const std::string& layer) const;
  Target* next_target();
  void take_turn(Target& target);
  StartingCasePointer start_near(const Target& target);
  int kind_of(const Script& script);
  void draw_fresh_cases();
  void vary_at_random(const StartingCase& seed, Target& target);
  void descend(const StartingCase& seed, uint64_t distance, Target& target);
  /// Each gives the distance of `target`.
  uint64_t try_tree(const Json& tree, const std::string& layer, Target* target);
  uint64_t try_requests(const Script& requests, const std::string& layer, Target* target);
  void remember(const Script& script, const std::string& layer, uint64_t work, bool is_given);
  std::vector<Target*> targets_to_try(const std::string& layer, Target* chosen, bool takes_all);
  void try_fault(FaultTrial& found, const std::string& layer, Target& target);

  Faults choices_;
  Watchlist watched_;
  std::vector<Target> targets_;
  std::vector<std::vector<Target*>> by_guide_;
  std::vector<std::vector<Target*>> by_probe_;
  std::vector<StartingCasePointer> reaching_;  // A case for each probe that one has reached.
  std::vector<uint32_t> counts_seen_;          // By probe: a bit for each power of two.
  std::vector<StartingCasePointer> seeds_;
  std::map<std::string, int> kinds_;
  Families families_;
  Variator variator_;
  Rng rng_;
  Keeper keep_;
  Listener on_shown_;
  uint64_t runs_ = 0;
  uint64_t work_ = 0;
};

}  // namespace actionnet::kit
