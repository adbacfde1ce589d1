#include "actionnet/rooms/inventory.hpp"

#include <algorithm>

namespace actionnet {

int32_t Inventories::stack_limit(ItemId item) const {
  return item != ItemId::none && raw(item) <= schema_->items.size()
             ? schema_->items[raw(item) - 1].stack
             : 0;
}

int32_t Inventories::slots_of(const GameView& view, BodyId body) const {
  return std::clamp<int32_t>(view.get(body_variable(0), body), 0, schema_->room.slots);
}

Stack Inventories::stack_at(const GameView& view, BodyId body, int32_t slot) const {
  const int32_t item = view.get(body_variable(1 + 2 * slot), body);
  const int32_t count = view.get(body_variable(2 + 2 * slot), body);
  return item >= 1 && item <= std::ssize(schema_->items) && count > 0
             ? Stack{static_cast<ItemId>(item), count}
             : Stack{};
}

Stacks Inventories::stacks_of(const GameView& view, BodyId body) const {
  Stacks stacks(slots_of(view, body));
  for (int32_t slot = 0; slot < std::ssize(stacks); ++slot) {
    stacks[slot] = stack_at(view, body, slot);
  }
  return stacks;
}

int64_t Inventories::count_of(const GameView& view, BodyId body, ItemId item) const {
  int64_t count = 0;
  for (int32_t slot = slots_of(view, body); slot-- > 0;) {
    if (const Stack stack = stack_at(view, body, slot); stack.item == item) count += stack.count;
  }
  return count;
}

Inventories::OpenBodies Inventories::open_by(const GameView& view, Seat seat) const {
  OpenBodies bodies{};
  for (size_t i = 0; schema_->room.slots > 0 && i < bodies.size(); ++i) {
    bodies[i] =
        static_cast<BodyId>(view.get(static_cast<PlayerVariable>(schema_->room.first + i), seat));
  }
  return bodies;
}

void Inventories::set_open(Controls& controls, Seat seat, const OpenBodies& bodies) const {
  const OpenBodies before = open_by(controls, seat);
  for (size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i] == before[i]) continue;
    controls.set(static_cast<PlayerVariable>(schema_->room.first + i), seat,
                 static_cast<int32_t>(bodies[i]));
  }
}

// Only what changes, since each is a command in the replay.
void Inventories::set_stacks(Controls& controls, BodyId body, const Stacks& stacks) const {
  for (int32_t slot = 0; slot < std::ssize(stacks); ++slot) {
    if (stacks[slot] == stack_at(controls, body, slot)) continue;
    controls.set(body_variable(1 + 2 * slot), body, raw(stacks[slot].item));
    controls.set(body_variable(2 + 2 * slot), body, stacks[slot].count);
  }
}

bool Inventories::set_slots(Controls& controls, BodyId body, int32_t slots) const {
  if (schema_->room.slots == 0 || slots < 0 || slots > schema_->room.slots) return false;
  for (int32_t slot = slots; slot < slots_of(controls, body); ++slot) {
    if (stack_at(controls, body, slot) != Stack{}) return false;
  }
  return !controls.apply(SetVariable{raw(body_variable(0)), raw(body), slots});
}

int32_t Inventories::pour(Stacks& stacks, Stack poured) const {
  for (const ItemId wanted : {poured.item, ItemId::none}) {
    for (Stack& stack : stacks) {
      const int32_t fits = std::min(poured.count, stack_limit(poured.item) - stack.count);
      if (stack.item != wanted || fits <= 0) continue;
      stack = {poured.item, stack.count + fits};
      poured.count -= fits;
    }
  }
  return poured.count;
}

}  // namespace actionnet
