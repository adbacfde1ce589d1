// [rooms.slots]

#include "actionnet/rooms/inventory.hpp"
#include "actionnet/internal/rooms/inventory_variables.hpp"

#include <algorithm>

namespace actionnet {
namespace {

// From 0 for `slots`.
BodyVariable slot_variable(const Schema& schema, int32_t index) {
  return static_cast<BodyVariable>(schema.room.first + limits::open_inventories + index);
}

Stack stack_at(const Schema& schema, const GameView& view, BodyId body, int32_t slot) {
  const int32_t item = view.get(slot_variable(schema, 1 + 2 * slot), body);
  const int32_t count = view.get(slot_variable(schema, 2 + 2 * slot), body);
  return item >= 1 && item <= std::ssize(schema.items) && count > 0
             ? Stack{static_cast<ItemId>(item), count}
             : Stack{};
}

}  // namespace

// [rooms.transaction]
int32_t Inventories::stack_limit(ItemId item) const {
  return item != ItemId::none && raw(item) <= schema_->items.size()
             ? schema_->items[raw(item) - 1].stack
             : 0;
}

int32_t Inventories::slots_of(const GameView& view, BodyId body) const {
  return std::clamp<int32_t>(view.get(slot_variable(*schema_, 0), body), 0, schema_->room.slots);
}

Stacks Inventories::stacks_of(const GameView& view, BodyId body) const {
  Stacks stacks(slots_of(view, body));
  for (int32_t slot = 0; slot < std::ssize(stacks); ++slot) {
    stacks[slot] = stack_at(*schema_, view, body, slot);
  }
  return stacks;
}

int64_t Inventories::count_of(const GameView& view, BodyId body, ItemId item) const {
  int64_t count = 0;
  for (int32_t slot = slots_of(view, body); slot-- > 0;) {
    if (const Stack stack = stack_at(*schema_, view, body, slot); stack.item == item) {
      count += stack.count;
    }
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

bool Inventories::set_slots(Controls& controls, BodyId body, int32_t slots) const {
  if (schema_->room.slots == 0 || slots < 0 || slots > schema_->room.slots) return false;
  for (int32_t slot = slots; slot < slots_of(controls, body); ++slot) {
    if (stack_at(*schema_, controls, body, slot) != Stack{}) return false;
  }
  return !controls.apply(SetVariable{raw(slot_variable(*schema_, 0)), raw(body), slots});
}

// [rooms.transaction]
int32_t Inventories::pour(Stacks& stacks, Stack added) const {
  for (const ItemId wanted : {added.item, ItemId::none}) {
    for (Stack& stack : stacks) {
      const int32_t fits = std::min(added.count, stack_limit(added.item) - stack.count);
      if (stack.item != wanted || fits <= 0) continue;
      stack = {added.item, stack.count + fits};
      added.count -= fits;
    }
  }
  return added.count;
}

void write_open_bodies(const Inventories& inventories, Controls& controls, Seat seat,
                       const Inventories::OpenBodies& bodies) {
  const Inventories::OpenBodies before = inventories.open_by(controls, seat);
  for (size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i] == before[i]) continue;
    controls.set(static_cast<PlayerVariable>(inventories.schema().room.first + i), seat,
                 static_cast<int32_t>(bodies[i]));
  }
}

// Only what changes, since each is a command in the replay.
void write_stacks(const Inventories& inventories, Controls& controls, BodyId body,
                  const Stacks& stacks) {
  for (int32_t slot = 0; slot < std::ssize(stacks); ++slot) {
    if (stacks[slot] == stack_at(inventories.schema(), controls, body, slot)) continue;
    controls.set(slot_variable(inventories.schema(), 1 + 2 * slot), body, raw(stacks[slot].item));
    controls.set(slot_variable(inventories.schema(), 2 + 2 * slot), body, stacks[slot].count);
  }
}

}  // namespace actionnet
