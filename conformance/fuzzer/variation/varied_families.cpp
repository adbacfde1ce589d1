#include "fuzzer/variation/varied_families.hpp"

#include <algorithm>

#include "fuzzer/variation/answering.hpp"
#include "fuzzer/variation/unfolding.hpp"
#include "fuzzer/variation/variator.hpp"

namespace actionnet::kit {
namespace {

// Longer cases are whole matches, which other families make.
constexpr uint64_t most_text_bytes = 40'000;
// A clause with many boundaries gets a larger share of the time.
constexpr size_t cases_for_each_share = 12;
// Each pass over a clause's cases gets less time, so that slower clauses finish their first pass.
constexpr int64_t most_cost_factor = 4;

bool have_the_same_requests(const Script& a, const Script& b) {
  return std::ranges::equal(
      a, b, [](const Step& x, const Step& y) { return x.op == y.op && x.args == y.args; });
}

class Variations {
 public:
  explicit Variations(std::vector<const Case*> cases) : cases_(std::move(cases)) {}

  void operator()(Draft& draft) {
    if (turns_ % cases_.size() == 0) shuffle(draft.rng);
    const bool is_first_turn = turns_ < cases_.size();
    draft.cost_factor =
        std::min(1 + static_cast<int64_t>(turns_ / cases_.size()), most_cost_factor);
    const Case& start = *cases_[turns_++ % cases_.size()];
    const Script script(start.steps.begin(), start.steps.end());
    draft.fixed_steps = std::max<size_t>(fixed_steps_of(script), 1);
    const std::optional<Json> tree = unfolded(script, fixed_steps_of(script));
    if (!tree) return;
    variator_.learn(*tree, draft.rng);
    for (int tries_left = 8; tries_left > 0; --tries_left) {
      Json varied = *tree;
      // Most other changes take a small case off its boundary, so they wait for its next turn.
      const bool is_shifted = is_first_turn && tries_left > 6 && shift(varied, draft.rng);
      for (int left = is_shifted ? 0 : draft.rng.pick({1, 1, 1, 2}); left > 0; --left) {
        variator_.vary(varied, draft.rng);
      }
      std::optional<Script> fresh = folded(varied);
      if (!fresh || have_the_same_requests(*fresh, script)) continue;
      if ((fresh = answered(std::move(*fresh), start.layer))) {
        return draft.recorder.group().cases.push_back(std::move(*fresh));
      }
    }
  }

 private:
  // Those that were searched for come first, since each is at a boundary that no other is at.
  void shuffle(Rng& rng) {
    for (int32_t last = narrow(std::ssize(cases_)) - 1; last > 0; --last) {
      std::swap(cases_[last], cases_[rng.between(0, last)]);
    }
    std::stable_partition(cases_.begin(), cases_.end(),
                          [](const Case* known) { return was_searched_for(*known); });
  }

  std::vector<const Case*> cases_;
  size_t turns_ = 0;
  Variator variator_;
};

}  // namespace

Families varied_families(const Suite& suite) {
  std::map<std::pair<std::string, std::string>, std::vector<const Case*>> by_layer_and_clause;
  for (const Case& known : suite.cases) {
    // The families of `math` already choose every argument at a boundary.
    if (known.layer == "math" || known.steps.text_bytes() > most_text_bytes) continue;
    by_layer_and_clause[{known.layer, known.group->clauses.front()}].push_back(&known);
  }
  Families families;
  for (const auto& [key, cases] : by_layer_and_clause) {
    const auto& [layer, clause] = key;
    const size_t searched =
        std::ranges::count_if(cases, [](const Case* known) { return was_searched_for(*known); });
    families.push_back({layer, "near-" + clause, clause, Variations(cases),
                        narrow(static_cast<int64_t>(1 + searched / cases_for_each_share)), true});
  }
  return families;
}

}  // namespace actionnet::kit
