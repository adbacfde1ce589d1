#pragma once

#include <algorithm>
#include <memory>

#include "fuzzer/random/draws.hpp"
#include "obligations/probe/recording.hpp"

namespace actionnet::kit {

/// A case that the search may vary.
struct StartingCase {
  Json tree;
  std::string layer;
  uint64_t work = 0;
};
using StartingCasePointer = std::shared_ptr<const StartingCase>;

/// Some of the cases of one kind that came nearest to one situation.
class NearestCases {
 public:
  uint64_t distance() const { return distance_; }

  /// At the same distance, a case that `is_new` in some way is worth more than a near copy.
  bool wants(uint64_t distance, bool is_new, Rng& rng) {
    if (distance != distance_) return distance < distance_;
    return is_new ? rng.between(0, std::min(offers_++, 200)) < 40 : rng.one_in(1000);
  }

  /// Quick cases tend to stay.
  void add(uint64_t distance, StartingCasePointer start, Rng& rng) {
    if (distance < distance_) *this = {};
    distance_ = distance;
    if (cases_.size() < most_cases) return cases_.push_back(std::move(start));
    StartingCasePointer& first = cases_[rng.between(0, most_cases - 1)];
    StartingCasePointer& second = cases_[rng.between(0, most_cases - 1)];
    StartingCasePointer& slower = first->work > second->work ? first : second;
    if (start->work < 2 * slower->work) slower = std::move(start);
  }

  /// It must have one.
  const StartingCasePointer& pick(Rng& rng) const { return any_of(rng, cases_); }
  bool is_empty() const { return cases_.empty(); }

 private:
  static constexpr int32_t most_cases = 16;

  uint64_t distance_ = probe::unreached;
  int32_t offers_ = 0;
  std::vector<StartingCasePointer> cases_;
};

}  // namespace actionnet::kit
