#include "generator/scenes/parlour_scenes.hpp"

#include "actionnet/internal/rooms/inventory_variables.hpp"
#include "actionnet/world/step.hpp"

namespace actionnet::kit {
namespace {

ItemStep random_item_step(Rng& rng, std::span<const BodyId> bodies) {
  using enum Action;
  const auto some_body = [&] { return bodies[rng.between(1, narrow(std::ssize(bodies))) - 1]; };
  const auto some_slot = [&] {
    return static_cast<uint8_t>(rng.one_in(20) ? 3 : rng.between(0, 2));
  };
  return {rng.one_in(12) ? rng.pick({add, remove, close})
                         : rng.pick({move, split, merge, transfer, transfer, open}),
          some_body(),
          some_body(),
          some_slot(),
          some_slot(),
          static_cast<ItemId>(rng.one_in(20) ? rng.pick({0, 3}) : rng.pick({1, 1, 1, 2})),
          rng.one_in(20) ? rng.pick({0, -1, INT32_MAX, INT32_MIN}) : rng.pick({1, 1, 2, 3, 9})};
}

}  // namespace

const Parlour& parlour() {
  static const Parlour game;
  return game;
}

ParlourScene::ParlourScene() : state(*start_match(parlour(), 1)) {
  play({.joins = {one, two}});
  for (const BodyId pawn : {first_pawn, second_pawn}) hold(pawn, Stacks(3));
}

BodyId ParlourScene::add_crate(Vec2 position, const Stacks& stacks, Seat owner) {
  const BodyId id = add(parlour().crate, position, owner);
  hold(id, stacks);
  return id;
}

void ParlourScene::hold(BodyId body, const Stacks& stacks) {
  parlour().inventories().set_slots(controls, body, narrow(std::ssize(stacks)));
  write_stacks(parlour().inventories(), controls, body, stacks);
}

void ParlourScene::play(const Frame& frame, int32_t ticks) {
  for (int32_t i = 0; i < ticks; ++i) step(parlour(), state, frame, workspace);
}

Transaction random_transaction(Rng& rng, std::span<const BodyId> bodies) {
  Transaction steps;
  for (int32_t left = rng.pick({1, 1, 1, 2, 2, 4}); left > 0; --left) {
    steps.push_back(random_item_step(rng, bodies));
  }
  return steps;
}

}  // namespace actionnet::kit
