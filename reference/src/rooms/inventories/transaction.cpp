// [rooms.transaction]

#include <algorithm>
#include <map>
#include <utility>

#include "actionnet/internal/rooms/inventory_variables.hpp"
#include "actionnet/rooms/inventory.hpp"

namespace actionnet {
namespace {

void take_from(Stack& stack, int32_t count) {
  stack.count -= count;
  if (stack.count == 0) stack = {};
}

Outcome remove_from(Stacks& stacks, Stack wanted) {
  for (auto stack = stacks.rbegin(); stack != stacks.rend(); ++stack) {
    if (stack->item != wanted.item) continue;
    const int32_t taken = std::min(stack->count, wanted.count);
    take_from(*stack, taken);
    wanted.count -= taken;
  }
  return wanted.count == 0 ? Outcome::done : Outcome::too_few;
}

// Copies of all that a transaction touches, so that the state is changed only once it has
// succeeded.
class Draft {
 public:
  Draft(const Inventories& inventories, Controls& controls, const Access* access)
      : inventories_(inventories), controls_(controls), access_(access) {
    // [rooms.requests]
    if (access != nullptr) open_ = inventories.open_by(controls, access->seat);
  }

  Outcome take(const ItemStep& step) {
    if (step.action >= Action::open) return open_or_close(step);
    const bool has_slots = step.action >= Action::move && step.action <= Action::merge;
    const bool has_count = !has_slots || step.action == Action::split;
    Stacks* from = stacks_of(step.body);
    Stacks* to = step.action <= Action::remove ? from : stacks_of(step.to_body);
    if (from == nullptr || to == nullptr) return Outcome::no_access;
    if (inventories_.stack_limit(step.item) == 0 || (has_count && step.count < 1)) {
      return Outcome::invalid;
    }
    if (!has_slots) return move_by_count(step, *from, *to);
    if (step.slot >= from->size() || step.to_slot >= to->size() ||
        (from == to && step.slot == step.to_slot)) {
      return Outcome::invalid;
    }
    return move_by_slot(step, (*from)[step.slot], (*to)[step.to_slot]);
  }

  void commit() {
    for (const auto& [body, stacks] : touched_) write_stacks(inventories_, controls_, body, stacks);
    // [rooms.requests]
    if (access_ != nullptr) write_open_bodies(inventories_, controls_, access_->seat, open_);
  }

 private:
  // [rooms.requests]
  bool is_open(BodyId body) const {
    return std::find(open_.begin(), open_.end(), body) != open_.end();
  }

  Stacks* stacks_of(BodyId body) {
    // [rooms.requests]
    if (access_ != nullptr && body != controls_.player(access_->seat)->body &&
        !(is_open(body) && access_->is_in_reach(body))) {
      return nullptr;
    }

    const auto [place, is_new] = touched_.try_emplace(body);
    if (is_new) place->second = inventories_.stacks_of(controls_, body);
    return place->second.empty() ? nullptr : &place->second;
  }

  Outcome open_or_close(const ItemStep& step) {
    if (access_ == nullptr || step.action > Action::close) return Outcome::invalid;
    // [rooms.requests]
    if (step.action == Action::close) {
      std::replace(open_.begin(), open_.end(), step.body, BodyId::none);
    } else if (!is_open(step.body)) {
      if (!is_open(BodyId::none)) return Outcome::no_room;
      *std::find(open_.begin(), open_.end(), BodyId::none) = step.body;
    }
    return Outcome::done;
  }

  Outcome move_by_count(const ItemStep& step, Stacks& from, Stacks& to) const {
    const Stack moved{step.item, step.count};
    if (step.action != Action::add && remove_from(from, moved) != Outcome::done) {
      return Outcome::too_few;
    }
    return step.action == Action::remove || inventories_.pour(to, moved) == 0 ? Outcome::done
                                                                              : Outcome::no_room;
  }

  Outcome move_by_slot(const ItemStep& step, Stack& from, Stack& to) const {
    const bool splits = step.action == Action::split;
    if (from.item != step.item || (splits && from.count <= step.count)) return Outcome::too_few;
    if (step.action == Action::move) {
      std::swap(from, to);
      return Outcome::done;
    }
    const int32_t moved =
        splits ? step.count : std::min(from.count, inventories_.stack_limit(step.item) - to.count);
    if (to.item != (splits ? ItemId::none : step.item) || moved <= 0) return Outcome::no_room;
    take_from(from, moved);
    to = {step.item, to.count + moved};
    return Outcome::done;
  }

  const Inventories& inventories_;
  Controls& controls_;
  const Access* access_;
  std::map<BodyId, Stacks> touched_;
  Inventories::OpenBodies open_{};
};

}  // namespace

Settlement Inventories::transact(Controls& controls, const Transaction& steps,
                                 const Access* access) const {
  // [rooms.requests]
  if (access != nullptr && controls.player(access->seat) == nullptr) return {Outcome::no_access};

  Draft draft(*this, controls, access);
  for (size_t i = 0; i < steps.size(); ++i) {
    if (const Outcome outcome = draft.take(steps[i]); outcome != Outcome::done) {
      return {outcome, static_cast<uint8_t>(i)};
    }
  }
  draft.commit();
  return {};
}

}  // namespace actionnet
