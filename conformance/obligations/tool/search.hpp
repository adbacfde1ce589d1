#pragma once

// The guided search. It keeps, for each fault that no case shows yet, the cases that came nearest
// to the fault's situation, and varies them. A case that brings the situation about is then run
// with the fault. If the answer changes, the case is minimised and becomes a vector.

#include <chrono>
#include <memory>

#include "fuzzer/families/families.hpp"
#include "fuzzer/variation/variator.hpp"
#include "obligations/tool/minimise.hpp"

namespace actionnet::kit {

class Search {
 public:
  /// Is given each new case, with the fault that it was made for. It gives the case's id.
  using Keeper = std::function<std::string(const Witness&, const Fault&)>;
  /// Is told which case shows a fault.
  using Listener = std::function<void(const Fault&, const std::string& id)>;

  Search(const std::vector<const Fault*>& wanted, Faults choices, uint64_t seed, Keeper keep,
         Listener on_shown);

  /// A case to begin from. The probes must have its readings.
  void add_seed(const Script& script, const std::string& layer, uint64_t work);
  /// Stops looking for it, unless the case is of a later layer than the fault's.
  void note_shown(const Fault& fault, const std::string& layer);
  /// Tries a case that somebody wrote on every fault. False if it cannot be a case of that layer.
  bool try_written(const Script& requests, const std::string& layer);

  void run_until(std::chrono::steady_clock::time_point end);

  uint64_t runs() const { return runs_; }

 private:
  struct Seed {
    Json tree;
    std::string layer;
    uint64_t work = 0;
  };
  using SeedPointer = std::shared_ptr<const Seed>;

  struct Target {
    const Fault* fault = nullptr;
    probe::Number guide = 0;  // The probe whose distance is to fall.
    uint64_t distance = probe::unreached;
    std::vector<SeedPointer> nearest;
    int32_t offers = 0;  // Of cases at that distance.
    uint32_t tries = 0;
    int lateness = 2;  // Of the case that shows it; 2 if there is none.
  };

  Target* next_target();
  SeedPointer seed_for(const Target& target);
  void draw_fresh_cases();
  void vary_at_random(const Seed& seed, Target& target);
  void descend(const Seed& seed, Target& target);
  /// Each gives the distance of `target`.
  uint64_t try_tree(const Json& tree, const std::string& layer, Target* target);
  uint64_t try_requests(const Script& requests, const std::string& layer, Target* target);
  void remember(const Script& script, const std::string& layer, uint64_t work, bool is_given);
  std::vector<Target*> targets_to_try(const std::string& layer, Target* chosen, bool takes_all);
  void try_fault(FaultTrial& found, const std::string& layer, Target& target);

  Faults choices_;
  std::vector<Target> targets_;
  std::vector<std::vector<Target*>> by_guide_;
  std::vector<std::vector<Target*>> by_probe_;
  std::vector<SeedPointer> reaching_;  // A case for each probe that one has reached.
  std::vector<uint32_t> counts_seen_;  // By probe: a bit for each power of two.
  std::vector<SeedPointer> seeds_;
  Families families_;
  Variator variator_;
  Rng rng_;
  Keeper keep_;
  Listener on_shown_;
  uint64_t runs_ = 0;
  uint64_t work_ = 0;
};

}  // namespace actionnet::kit
