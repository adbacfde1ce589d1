#include "obligations/tool/minimise.hpp"

#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "fuzzer/variation/answering.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "fuzzer/variation/unfolding.hpp"
#include "fuzzer/variation/variator.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t most_work = 40'000'000;

class Minimiser {
 public:
  Minimiser(Witness witness, const Fault& fault, const Faults& choices)
      : best_(std::move(witness)),
        fault_(fault),
        choices_(choices),
        watched_(watchlist_of(choices)) {
    watched_.add(fault);
  }

  Witness run() {
    if (std::optional<Script> free = under_no_policy(best_.script)) try_requests(*free, "net");
    std::optional<Json> tree = unfolded(best_.script, fixed_steps_of(best_.script));
    if (!tree) return best_;
    tree_ = std::move(*tree);
    try_earlier_stages();
    for (int pass = 0; pass < 2; ++pass) {
      for (size_t i = 0; i < lists_in(tree_).size(); ++i) shorten_list(i);
    }
    simplify_records(tree_);
    try_earlier_stages();
    if (std::optional<Script> free = under_no_policy(best_.script)) try_requests(*free, "net");
    return best_;
  }

 private:
  bool try_requests(Script requests, const std::string& layer) {
    if (work_left_ <= 0) return false;
    work_left_ -= 8'000;
    std::optional<FaultTrial> trial = FaultTrial::of_requests(std::move(requests), layer, watched_);
    if (!trial) return false;
    work_left_ -= static_cast<int64_t>(2 * trial->work());
    if (probe::probes.readings[fault_.probe].count == 0 || !trial->shows(fault_) ||
        !trial->allows(choices_)) {
      return false;
    }
    best_ = {*trial->answered_case(), layer};
    return true;
  }

  // Keeps the change if the case still shows the fault.
  bool try_value(Json& part, Json other) {
    if (part == other || work_left_ <= 0) return false;
    std::swap(part, other);
    std::optional<Script> requests = folded(tree_);
    if (requests && try_requests(std::move(*requests), best_.layer)) return true;
    std::swap(part, other);
    return false;
  }

  void try_earlier_stages() {
    const std::string op = best_.script.front().op;
    if (!std::ranges::count(stage_operations, released_operation(op), &StageOperation::op)) return;
    for (const StageOperation& stage : stage_operations) {
      const std::string earlier = operation_for(features_for(op).solver_revision, stage.op);
      if (earlier == op || try_value(tree_[0]["op"], earlier)) return;
    }
  }

  void shorten_list(size_t which) {
    Json& list = *lists_in(tree_)[which].json;
    const auto is_fixed = [](const Json& item) { return wrapper_of(item) == "$fixed_step"; };
    const ptrdiff_t first =
        which == 0 ? std::max<ptrdiff_t>(std::count_if(list.begin(), list.end(), is_fixed), 1) : 0;
    for (ptrdiff_t run = std::ssize(list) - first; run > 0; run /= 2) {
      for (ptrdiff_t end = std::ssize(list); end > first && work_left_ > 0; end -= run) {
        Json shorter = list;
        shorter.erase(shorter.begin() + std::max(end - run, first), shorter.begin() + end);
        try_value(list, std::move(shorter));
      }
    }
  }

  void simplify_records(Json& part) {
    const std::string_view wrapper = wrapper_of(part);
    if (wrapper == "$body") return reset_fields(part.front(), Body{});
    if (wrapper == "$collider") return reset_fields(part.front(), Collider{});
    if (wrapper == "$joint") return reset_fields(part.front(), Joint{});
    if (wrapper == "$updates") return shorten_updates(part.front());
    if (!part.is_structured() || wrapper == "$fixed_step") return;
    for (Json& item : part) simplify_records(item);
  }

  // Only what a request leaves out when it has its default makes it shorter.
  void reset_fields(Json& fields, const auto& usual) {
    constexpr std::array<std::string_view, 6> needed{"id", "shape", "outline", "kind", "a", "b"};
    for_each_field(
        [&](std::string_view name, const auto& field) {
          if (std::ranges::count(needed, name) == 0 && best_.script.size() == 1) {
            try_value(fields[std::string(name)], to_json(field));
          }
        },
        usual);
  }

  // Fewer updates, in the same time if less time will not do.
  void shorten_updates(Json& updates) {
    for (bool has_gained = true; has_gained && updates["count"] > 1;) {
      const int64_t count = updates["count"];
      const int64_t every = updates["every"];
      const int64_t gap = updates["gap"];
      const auto try_updates = [&](int64_t new_gap, int64_t new_count) {
        return try_value(updates, {{"gap", new_gap}, {"every", every}, {"count", new_count}});
      };
      has_gained = try_updates(gap, 1) || try_updates(gap, count / 2) ||
                   try_updates(gap + every * (count - 1), 1);
    }
  }

  Witness best_;
  const Fault& fault_;
  const Faults& choices_;
  Watchlist watched_;
  Json tree_;
  int64_t work_left_ = most_work;
};

}  // namespace

Witness minimised(Witness witness, const Fault& fault, const Faults& choices) {
  return Minimiser(std::move(witness), fault, choices).run();
}

}  // namespace actionnet::kit
