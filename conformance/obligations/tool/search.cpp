#include "obligations/tool/search.hpp"

#include <algorithm>
#include <bit>

#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "fuzzer/port/port_fuzzer.hpp"
#include "fuzzer/variation/answering.hpp"
#include "fuzzer/variation/unfolding.hpp"
#include "obligations/tool/survey.hpp"

namespace actionnet::kit {
namespace {

using probe::probes;

constexpr uint64_t work_of_a_turn = 2'000'000;
constexpr uint64_t work_of_a_run = 4'000;
constexpr uint64_t most_work_of_a_seed = 6'000'000;

// Where a line through two points reaches the distance 0.
int64_t secant(int64_t x0, double d0, int64_t x1, double d1) {
  const double x = static_cast<double>(x1) - d1 * static_cast<double>(x1 - x0) / (d1 - d0);
  const int64_t next = std::llround(std::clamp(x, -0x1p52, 0x1p52));
  return next != x1 ? next : x1 + (x > static_cast<double>(x1) ? 1 : -1);
}

}  // namespace

Search::Search(const std::vector<const Fault*>& wanted, const Faults& all, uint64_t seed,
               Keeper keep, Listener on_shown)
    : choices_(choices_among(all)),
      watched_(watchlist_of(choices_)),
      by_guide_(probes.readings.size()),
      by_probe_(probes.readings.size()),
      reaching_(probes.readings.size()),
      counts_seen_(probes.readings.size()),
      families_(all_families()),
      rng_(seed),
      keep_(std::move(keep)),
      on_shown_(std::move(on_shown)) {
  std::set<std::string> layers;
  targets_.reserve(wanted.size());
  for (const Fault* fault : wanted) {
    // For two refusals, it is easiest to begin with the second and add the first.
    const bool has_second = fault->then_probe != probe::no_probe;
    Target& target =
        targets_.emplace_back(Target{fault, has_second ? fault->then_probe : fault->probe});
    watched_.add(*fault);
    by_guide_[target.guide].push_back(&target);
    by_probe_[fault->probe].push_back(&target);
    layers.insert(fault->layer() == "net" ? "tuning" : fault->layer());
    layers.insert(fault->layer());
  }
  // The conditions of those layers show which variations do something new.
  for (const Fault& fault : all) {
    if (fault.key.ends_with(" | true") && layers.contains(fault.layer())) {
      watched_.elsewhere[fault.probe] = 1;
    }
  }
  std::erase_if(families_, [&](const Family& family) { return !layers.contains(family.layer); });
}

void Search::add_seed(const Script& script, const std::string& layer) {
  remember(script, layer, FaultTrial::of_case(script, watched_).work(), true);
}

void Search::note_shown(const Fault& fault, const std::string& layer) {
  for (Target* target : by_probe_[fault.probe]) {
    if (target->fault == &fault) target->lateness = lateness_of(layer, fault);
  }
}

bool Search::try_written(const Script& written, const std::string& layer) {
  // Folding leaves out the defaults, as a request must.
  const std::optional<Json> tree = unfolded(written, fixed_steps_of(written));
  const std::optional<Script> requests = tree ? folded(*tree) : std::nullopt;
  if (!requests) return false;
  std::optional<FaultTrial> trial = FaultTrial::of_requests(*requests, layer, watched_);
  if (!trial || trial->answered_case() == nullptr) return false;
  remember(*trial->answered_case(), layer, trial->work(), true);
  for (Target* target : targets_to_try(layer, nullptr, true)) {
    try_fault(*trial, layer, *target);
  }
  return true;
}

void Search::run_until(std::chrono::steady_clock::time_point end) {
  while (std::chrono::steady_clock::now() < end) {
    Target* target = next_target();
    if (target == nullptr) return;
    if (rng_.one_in(12) && !families_.empty()) draw_fresh_cases();
    take_turn(*target);
  }
}

void Search::take_turn(Target& target) {
  const int lateness = target.lateness;
  const NearestCases* nearest = nullptr;
  if (!target.nearest.empty() && !rng_.one_in(12)) {
    nearest =
        &std::next(target.nearest.begin(), rng_.between(1, narrow(std::ssize(target.nearest))) - 1)
             ->second;
  }
  const uint64_t end = work_ + work_of_a_turn;
  for (; work_ < end && lateness > 0 && target.lateness == lateness; work_ += work_of_a_run) {
    const bool has_nearest = nearest != nullptr && !nearest->is_empty();
    const StartingCasePointer seed = has_nearest ? nearest->pick(rng_) : start_near(target);
    if (seed == nullptr) return;
    if (has_nearest && nearest->distance() > 1 && !rng_.one_in(3)) {
      descend(*seed, nearest->distance(), target);
    } else {
      vary_at_random(*seed, target);
    }
  }
}

// The stages of a tick are one kind, since a variation may change the stage.
int Search::kind_of(const Script& script) {
  const auto name_of_step = [](const Step& step) {
    const std::string_view op = released_operation(step.op);
    return std::ranges::count(stage_operations, op, &StageOperation::op) > 0 ? "stage" : step.op;
  };
  const bool applies = std::ranges::count(script, "world.apply", &Step::op) > 0;
  const std::string name = name_of_step(script.front()) + (applies ? " apply" : "") +
                           (script.size() > 1 ? " and more" : "");
  return kinds_.try_emplace(name, kinds_.size()).first->second;
}

bool Search::could_improve(const Target& target, const std::string& layer) const {
  const int lateness = lateness_of(layer, *target.fault);
  // A conversation under the policy can often be freed of it afterwards.
  const bool may_be_late =
      accepts_other_layers || (layer == "tuning" && target.fault->clause.starts_with("net."));
  return lateness < target.lateness && (lateness == 0 || may_be_late);
}

Search::Target* Search::next_target() {
  if (std::ranges::all_of(targets_, [](const Target& target) { return target.lateness == 0; })) {
    return nullptr;
  }
  while (true) {
    Target& target = targets_[rng_.between(1, narrow(std::ssize(targets_))) - 1];
    int32_t rarity = target.fault->is_obligation ? 2 : 12;
    if (target.fault->is_misreading()) rarity = 1;
    if (target.lateness == 1) rarity *= 6;
    if (target.lateness > 0 && rng_.one_in(rarity)) return &target;
  }
}

StartingCasePointer Search::start_near(const Target& target) {
  // The probes before it are in the code before it.
  for (int left = 20; left > 0; --left) {
    const int64_t number = int64_t{target.guide} + rng_.between(-60, 20);
    if (number >= 0 && number < std::ssize(reaching_) && reaching_[number]) {
      return reaching_[number];
    }
  }
  return seeds_.empty() ? nullptr : any_of(rng_, seeds_);
}

void Search::draw_fresh_cases() {
  const Family& family = any_of(rng_, families_);
  Draft draft{Rng(any_bits(rng_)), Recorder(family.layer), games_in_common({}, {})};
  draft.recorder.begin_group(family.name, {}, {family.clause});
  family.make(draft);
  for (const Script& script : draft.recorder.group().cases) {
    const std::optional<Json> tree = unfolded(script, fixed_steps_of(script));
    if (!tree) continue;
    if (rng_.one_in(4)) variator_.learn(*tree, rng_);
    try_tree(*tree, family.layer, nullptr);
  }
}

void Search::vary_at_random(const StartingCase& seed, Target& target) {
  Json tree = seed.tree;
  for (int left = rng_.pick({1, 1, 1, 2, 2, 3, 4, 6}); left > 0; --left) variator_.vary(tree, rng_);
  try_tree(tree, seed.layer, &target);
}

// Moves one number along the slope of the distance. The distance has no sign, so after a step that
// does not help, it tries the line that has the zero between its two points.
void Search::descend(const StartingCase& seed, uint64_t distance, Target& target) {
  Json tree = seed.tree;
  const std::vector<Part> numbers = numbers_in(tree);
  if (numbers.empty()) return;
  Json& number = *any_of(rng_, numbers).json;
  const auto distance_at = [&](int64_t value) {
    number = value;
    return static_cast<double>(try_tree(tree, seed.layer, &target));
  };
  auto x0 = number.get<int64_t>();
  int64_t x1 = x0 + rng_.pick({-1, 1}) * rng_.pick<int64_t>({1, 1, 30, 1000, std::abs(x0) / 8 + 2});
  auto d0 = static_cast<double>(distance);
  double d1 = distance_at(x1);
  for (int left = 12; left > 0 && d1 != d0 && d1 > 0 && d1 < 0x1p63; --left) {
    int64_t x2 = secant(x0, d0, x1, d1);
    double d2 = distance_at(x2);
    if (d2 >= std::min(d0, d1)) d2 = distance_at(x2 = secant(x0, -d0, x1, d1));
    // A leap may have left the legal range, or the code that is being measured.
    if (d2 >= std::min(d0, d1)) {
      d2 = distance_at(x2 = d1 < d0 ? x1 + 2 * (x1 - x0) : x0 + (x0 - x1) / 2);
    }
    if (d2 >= std::min(d0, d1)) return;
    if (d1 < d0) std::tie(x0, d0) = std::pair(x1, d1);
    std::tie(x1, d1) = std::pair(x2, d2);
  }
}

uint64_t Search::try_tree(const Json& tree, const std::string& layer, Target* target) {
  work_ += work_of_a_run;
  std::optional<Script> requests = folded(tree);
  if (!requests) return probe::unreached;
  // A conversation under the policy shows more, and may be varied in more ways.
  if (std::optional<Script> exact = rng_.one_in(3) ? under_policy(*requests) : std::nullopt) {
    return try_requests(*exact, "tuning", target);
  }
  return try_requests(*requests, layer, target);
}

uint64_t Search::try_requests(const Script& requests, const std::string& layer, Target* target) {
  std::optional<FaultTrial> trial = FaultTrial::of_requests(requests, layer, watched_);
  if (!trial) return probe::unreached;
  ++runs_;
  work_ += trial->work();
  // Only a conversation can turn out to have no settled answers, and then it is a poor seed.
  if ((layer == "net" || layer == "rooms" || layer == "identities") &&
      trial->answered_case() == nullptr) {
    return probe::unreached;
  }
  const uint64_t distance =
      target != nullptr ? probes.readings[target->guide].distance : probe::unreached;
  remember(requests, layer, trial->work(), false);
  for (Target* tried : targets_to_try(layer, target, false)) {
    work_ += trial->work();
    ++tried->tries;
    try_fault(*trial, layer, *tried);
  }
  if (requests.size() == 1 && rng_.one_in(4) && trial->answered_case() != nullptr) {
    if (const std::optional<Step> reading = reading_of(trial->answered_case()->front())) {
      try_requests({*reading}, layer, nullptr);
    }
  }
  return distance;
}

void Search::remember(const Script& script, const std::string& layer, uint64_t work,
                      bool is_given) {
  const int kind = kind_of(script);
  bool is_new = false;
  for (const probe::Number number : probes.reached) {
    const uint32_t bit = std::bit_floor(probes.readings[number].count);
    is_new = is_new || (bit & ~counts_seen_[number]) != 0;
    counts_seen_[number] |= bit;
  }
  StartingCasePointer seed;
  const auto as_seed = [&] {
    if (seed != nullptr) return seed;
    std::optional<Json> tree = unfolded(script, fixed_steps_of(script));
    return seed = tree ? std::make_shared<StartingCase>(StartingCase{std::move(*tree), layer, work})
                       : nullptr;
  };
  if ((is_new || (is_given && layer != "math")) && as_seed() != nullptr) {
    variator_.learn(seed->tree, rng_);
    if (work <= most_work_of_a_seed) seeds_.push_back(seed);
  }
  for (const probe::Number number : probes.reached) {
    const uint64_t distance = probes.readings[number].distance;
    if (seed != nullptr && distance == 0 &&
        (!reaching_[number] || (work < 2 * reaching_[number]->work && rng_.one_in(4)))) {
      reaching_[number] = seed;
    }
    for (Target* target : by_guide_[number]) {
      if (work > most_work_of_a_seed || !could_improve(*target, layer)) continue;
      NearestCases& nearest = target->nearest[kind];
      if (nearest.wants(distance, seed != nullptr, rng_) && as_seed() != nullptr) {
        nearest.add(distance, seed, rng_);
      }
    }
  }
}

// A fault that changes nothing is reached by many cases, so those that were tried least come first.
std::vector<Search::Target*> Search::targets_to_try(const std::string& layer, Target* chosen,
                                                    bool takes_all) {
  std::vector<Target*> reached;
  for (const probe::Number number : probes.reached) {
    if (probes.readings[number].count == 0) continue;
    for (Target* target : by_probe_[number]) {
      if (could_improve(*target, layer)) reached.push_back(target);
    }
  }
  const auto rank = [&](const Target* target) {
    return target == chosen ? 0 : (target->tries + 1) * (target->fault->is_obligation ? 1 : 4);
  };
  std::ranges::sort(reached, {}, rank);
  const auto new_ones =
      std::ranges::count_if(reached, [&](auto* target) { return rank(target) <= 8; });
  if (!takes_all) reached.resize(std::min<size_t>(reached.size(), new_ones + 1));
  return reached;
}

void Search::try_fault(FaultTrial& found, const std::string& layer, Target& target) {
  if (!could_improve(target, layer) || !found.shows(*target.fault) || !found.allows(choices_)) {
    return;
  }
  const Witness witness = minimised({*found.answered_case(), layer}, *target.fault, choices_);
  const std::string id = keep_(witness, *target.fault);
  FaultTrial trial = FaultTrial::of_case(witness.script, watched_);
  remember(witness.script, witness.layer, trial.work(), true);
  for (Target* other : targets_to_try(witness.layer, &target, true)) {
    if (!trial.shows(*other->fault)) continue;
    other->lateness = lateness_of(witness.layer, *other->fault);
    on_shown_(*other->fault, id);
  }
}

}  // namespace actionnet::kit
