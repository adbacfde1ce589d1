#pragma once

// [rooms.slots] An inventory is a set of item slots on a body. Slots are stored in variables, so
// they are hashed, rolled back and replayed like any other variable.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "actionnet/world/controls.hpp"

namespace actionnet {

namespace limits {
inline constexpr size_t steps = 16;  ///< In one transaction.
}  // namespace limits

struct Stack {
  ItemId item{};
  int32_t count = 0;

  friend bool operator==(const Stack&, const Stack&) = default;
  static constexpr auto fields() {
    return field_list(Field{"item", &Stack::item}, Field{"count", &Stack::count});
  }
};
/// One stack for each slot.
using Stacks = std::vector<Stack>;

enum class Action : uint8_t { add, remove, move, split, merge, transfer, open, close };
constexpr std::array<std::string_view, 8> names_of(Action /*tag*/) {
  return {"add", "remove", "move", "split", "merge", "transfer", "open", "close"};
}

struct Slot {
  BodyId body{};
  uint8_t index = 0;
};

/// [rooms.transaction] Each step names the item that it expects, so that a step that arrives too
/// late cannot take a different item.
struct ItemStep {
  Action action{};
  BodyId body{};
  BodyId to_body{};
  uint8_t slot = 0;
  uint8_t to_slot = 0;
  ItemId item{};
  int32_t count = 0;

  static ItemStep add(BodyId body, Stack stack) {
    return {Action::add, body, {}, 0, 0, stack.item, stack.count};
  }
  static ItemStep remove(BodyId body, Stack stack) {
    return {Action::remove, body, {}, 0, 0, stack.item, stack.count};
  }
  /// Swaps the contents of the two slots.
  static ItemStep move(Slot from, Slot to, ItemId item) {
    return {Action::move, from.body, to.body, from.index, to.index, item};
  }
  static ItemStep split(Slot from, Slot to, Stack stack) {
    return {Action::split, from.body, to.body, from.index, to.index, stack.item, stack.count};
  }
  static ItemStep merge(Slot from, Slot to, ItemId item) {
    return {Action::merge, from.body, to.body, from.index, to.index, item};
  }
  static ItemStep transfer(BodyId from, BodyId to, Stack stack) {
    return {Action::transfer, from, to, 0, 0, stack.item, stack.count};
  }
  static ItemStep open(BodyId body) { return {Action::open, body}; }
  static ItemStep close(BodyId body) { return {Action::close, body}; }

  friend bool operator==(const ItemStep&, const ItemStep&) = default;
  static constexpr auto fields() {
    return field_list(Field{"action", &ItemStep::action}, Field{"body", &ItemStep::body},
                      Field{"to_body", &ItemStep::to_body}, Field{"slot", &ItemStep::slot},
                      Field{"to_slot", &ItemStep::to_slot}, Field{"item", &ItemStep::item},
                      Field{"count", &ItemStep::count});
  }
};
using Transaction = ShortList<ItemStep, limits::steps>;

enum class Outcome : uint8_t {
  done,
  invalid,
  no_access,
  out_of_reach,
  forbidden,
  too_few,
  no_room
};
constexpr std::array<std::string_view, 7> names_of(Outcome /*tag*/) {
  return {"done", "invalid", "no_access", "out_of_reach", "forbidden", "too_few", "no_room"};
}

/// [rooms.transaction]
struct Settlement {
  Outcome outcome{};
  uint8_t step = 0;  ///< The index of the step that failed.

  bool is_done() const { return outcome == Outcome::done; }
  friend bool operator==(const Settlement&, const Settlement&) = default;
};

struct ItemRequest {
  uint32_t number = 0;  ///< Must increase with each request from a member.
  Transaction steps;

  static constexpr uint8_t kind = 9;
  static constexpr std::string_view name = "request";
  static constexpr auto fields() {
    return field_list(Field{"number", &ItemRequest::number}, Field{"steps", &ItemRequest::steps});
  }
};

struct ItemAnswer {
  uint32_t number = 0;  ///< The request's number.
  Outcome outcome{};
  uint8_t step = 0;  ///< The index of the step that failed.

  friend bool operator==(const ItemAnswer&, const ItemAnswer&) = default;
  static constexpr auto fields() {
    return field_list(Field{"number", &ItemAnswer::number}, Field{"outcome", &ItemAnswer::outcome},
                      Field{"step", &ItemAnswer::step});
  }
};

/// Whether the transaction creates no item, destroys no item, and opens no other player's
/// inventory.
bool is_ordinary(const GameView& view, Seat seat, const Transaction& steps);

/// Which inventories a player's request may use.
struct Access {
  Seat seat{};
  std::function<bool(BodyId)> is_in_reach;
};

/// Reads and changes a game's inventories. The schema must outlive this object. On a client, a
/// hidden inventory appears to have no slots.
class Inventories {
 public:
  explicit Inventories(const Schema& schema) : schema_(&schema) {}

  const Schema& schema() const { return *schema_; }

  int32_t slots_of(const GameView& view, BodyId body) const;
  Stacks stacks_of(const GameView& view, BodyId body) const;
  int64_t count_of(const GameView& view, BodyId body, ItemId item) const;
  using OpenBodies = std::array<BodyId, limits::open_inventories>;
  /// Unused entries are `BodyId::none`.
  OpenBodies open_by(const GameView& view, Seat seat) const;

  /// Returns false and changes nothing if the game does not allow that number of slots, or if an
  /// item would be lost.
  bool set_slots(Controls& controls, BodyId body, int32_t slots) const;
  /// Applies all of the steps or none. Without `access`, the transaction is the game's own, and may
  /// use any body.
  Settlement transact(Controls& controls, const Transaction& steps,
                      const Access* access = nullptr) const;

  /// Adds as many items as fit, and returns how many are left over.
  int32_t pour(Stacks& stacks, Stack added) const;
  /// 0 if the item is not declared.
  int32_t stack_limit(ItemId item) const;

 private:
  const Schema* schema_;
};

}  // namespace actionnet
