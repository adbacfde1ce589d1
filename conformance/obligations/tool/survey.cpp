#include "obligations/tool/survey.hpp"

#include <algorithm>

#include "adapter/layers.hpp"
#include "io/files.hpp"

namespace actionnet::kit {

int lateness_of(const std::string& layer, const Fault& fault) {
  return layer == fault.layer() ? 0 : 1;
}

Survey::Survey(const Suite& suite, const Faults& faults)
    : suite_(suite), reaching_(probe::probes.readings.size()) {
  const Watchlist watched = watchlist_of(faults);
  trials_.reserve(suite.cases.size());
  for (const Case& tested : suite.cases) {
    const auto index = static_cast<uint32_t>(trials_.size());
    FaultTrial& trial = trials_.emplace_back(FaultTrial::of_case(script_of(tested), watched));
    if (!trial.is_passed()) {
      throw InputError("with no fault, the probed reference fails " + tested.id);
    }
    for (const probe::Number number : probe::probes.reached) {
      if (probe::probes.readings[number].count > 0) reaching_[number].push_back(index);
    }
    by_id_[tested.id] = index;
  }
}

const Case* Survey::confirmed(const Fault& fault, const std::string& id) {
  const auto found = by_id_.find(id);
  const bool shows = found != by_id_.end() &&
                     std::ranges::binary_search(reaching_[fault.probe], found->second) &&
                     trials_[found->second].shows(fault);
  return shows ? &suite_.cases[found->second] : nullptr;
}

std::vector<const Case*> Survey::cases_against(const Fault& choice) {
  std::vector<const Case*> cases;
  for (const uint32_t index : reaching_[choice.probe]) {
    const Case& tested = suite_.cases[index];
    if (choice.is_open_in(tested.steps.front().op) && trials_[index].shows(choice)) {
      cases.push_back(&tested);
    }
  }
  return cases;
}

const Case* Survey::witness_of(const Fault& fault, uint64_t work_limit) {
  // The quickest of each group come first, since the cases of a group are much alike.
  std::vector<std::tuple<int, int, uint64_t, uint32_t>> order;
  std::map<const Group*, int> taken;
  for (const uint32_t index : reaching_[fault.probe]) {
    const Case& tested = suite_.cases[index];
    order.emplace_back(lateness_of(tested.layer, fault), taken[tested.group.get()]++ / 4,
                       trials_[index].work(), index);
  }
  std::ranges::sort(order);
  uint64_t spent = 0;
  for (const auto& [lateness, turn, work, index] : order) {
    if (work > work_limit - spent) continue;
    spent += work;
    if (trials_[index].shows(fault)) return &suite_.cases[index];
  }
  return nullptr;
}

}  // namespace actionnet::kit
