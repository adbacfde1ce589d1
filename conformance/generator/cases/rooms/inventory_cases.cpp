// The rooms layer's cases on transactions, requests and the vault.

#include "actionnet/rooms/vault.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/parlour_helpers.hpp"

namespace actionnet::kit {
namespace {

void load_scene(Recorder& recorder, const ParlourScene& scene) {
  recorder.begin_case("rollback.load", "w", parlour_id(), hex_of(scene.state));
}

// Player one has something, and stands by a crate that has more.
struct InventoryScene : ParlourScene {
  InventoryScene() { hold(first_pawn, {coins(8), {}, coins(3)}); }
  const BodyId chest = add_crate(px(115, 150), {coins(10), a_sword(), {}});
  const BodyId far_chest = add_crate(px(115, 150) + Vec2{1, 0}, {coins(1)});
};

void add_transactions(Recorder& recorder) {
  using S = ItemStep;
  const InventoryScene room;
  const BodyId own = first_pawn;
  const BodyId chest = room.chest;
  const ItemId coin = parlour().coin;
  const auto group = [&](const char* name, const char* purpose,
                         const std::vector<Transaction>& all) {
    recorder.begin_group(name, purpose, {"rooms.transaction"});
    load_scene(recorder, room);
    for (const Transaction& steps : all) recorder.step("rooms.transact", "w", steps);
  };
  group("add", "Stacks are topped up before an empty slot is used, and all must fit.",
        {{S::add(own, coins(20))},
         {S::add(own, coins(INT32_MAX))},
         {S::add(own, coins(10))},
         {S::add(own, a_sword())},
         {S::add(own, coins(9))}});
  group("remove", "The last slot is taken from first, and an emptied one has no item.",
        {{S::remove(own, coins(12))}, {S::remove(own, coins(4))}, {S::remove(own, coins(7))}});
  group("move", "It swaps, and only if the slot still has the item that was expected.",
        {{S::move({chest, 1}, {own, 0}, coin)},
         {S::move({chest, 1}, {own, 0}, parlour().sword)},
         {S::move({own, 2}, {own, 1}, coin)},
         {S::move({own, 2}, {own, 1}, coin)}});
  group("split", "Some must stay behind, and the other slot must be empty.",
        {{S::split({own, 2}, {own, 1}, coins(3))},
         {S::split({own, 2}, {own, 0}, coins(1))},
         {S::split({own, 2}, {chest, 2}, coins(2))}});
  group("split-one", "One is enough to split off.", {{S::split({own, 2}, {own, 1}, coins(1))}});
  group("merge", "As many move as fit, onto a stack of the same item that has room.",
        {{S::merge({own, 2}, {own, 1}, coin)},
         {S::merge({own, 2}, {chest, 0}, coin)},
         {S::merge({own, 2}, {chest, 1}, coin)},
         {S::merge({own, 2}, {own, 0}, coin)},
         {S::merge({own, 2}, {own, 0}, coin)}});
  group("transfer", "It removes and then adds, also within one body.",
        {{S::transfer(own, chest, coins(11))},
         {S::transfer(own, chest, coins(12))},
         {S::transfer(own, own, coins(3))},
         {S::transfer(chest, own, coins(10))}});
  group("invalid", "A body with no slots is found before a bad item, count or slot.",
        {{S::add(BodyId{5}, {ItemId{3}, 0})},
         {S::transfer(own, BodyId{99}, coins(0))},
         {S::add(own, {ItemId{3}, 1})},
         {S::add(own, {ItemId::none, 1})},
         {S::remove(own, coins(0))},
         {S::transfer(own, chest, coins(-1))},
         {S::move({own, 0}, {own, 0}, coin)},
         {S::move({own, 0}, {room.far_chest, 1}, coin)},
         {S::move({own, 3}, {own, 0}, coin)},
         {S::open(chest)},
         {S::close(BodyId{99})}});
  group("whole", "Each step sees the last, and a failure undoes them all.",
        {{S::remove(own, coins(11)), S::add(own, a_sword()), S::remove(own, coins(1))},
         {S::remove(own, coins(11)), S::add(own, {parlour().sword, 3})}});

  recorder.begin_group("odd-slots",
                       "Variables that no transaction would write read as the clause says.",
                       {"rooms.slots"});
  InventoryScene odd;
  odd.hold(own, {{ItemId{3}, 4}, coins(-2), coins(25)});
  odd.controls.set(static_cast<BodyVariable>(parlour().schema().room.first + 4), own, 200);
  load_scene(recorder, odd);
  for (const S& step :
       {S::add(own, coins(21)), S::add(own, coins(11)), S::remove(own, coins(24))}) {
    recorder.step("rooms.transact", "w", Transaction{step});
  }
  recorder.begin_group("none-of-an-item", "A slot with an item and a count of 0 is empty.",
                       {"rooms.slots"});
  odd.hold(own, {coins(0)});
  load_scene(recorder, odd);
  recorder.step("rooms.transact", "w", Transaction{S::add(own, a_sword())});
}

void add_requests(Recorder& recorder) {
  using S = ItemStep;
  const auto ask = [&](Seat seat, const Transaction& steps) {
    recorder.step("rooms.request", "w", seat, steps);
  };
  InventoryScene room;
  const S grab = S::transfer(room.chest, first_pawn, a_sword());
  recorder.begin_group("open",
                       "A body must be open and in reach, and opening is undone with the rest.",
                       {"rooms.requests"});
  load_scene(recorder, room);
  ask(one, {grab});
  ask(Seat{3}, {S::open(room.chest)});
  ask(one, {S::add(first_pawn, coins(1)), S::open(room.far_chest)});
  ask(one, {S::open(room.chest), grab, grab});
  ask(one, {S::open(room.chest), grab});
  ask(one, {S::close(room.chest), S::transfer(room.chest, first_pawn, coins(1))});
  ask(one, {S::close(room.chest), S::close(room.far_chest)});

  recorder.begin_group("longest", "A request may have 16 steps.", {"rooms.requests"});
  load_scene(recorder, room);
  Transaction longest;
  while (longest.size() < Transaction::max_size()) longest.push_back(S::open(room.chest));
  ask(one, longest);

  recorder.begin_group("forbidden",
                       "A player makes nothing and opens nothing of another's; a hidden body "
                       "answers as one that is not there.",
                       {"rooms.requests"});
  InventoryScene guarded;
  const BodyId theirs = guarded.add_crate(px(80, 170), {coins(1)}, two);
  const BodyId hidden = guarded.add(parlour().trap, px(80, 130), two);
  guarded.hold(hidden, {coins(1)});
  load_scene(recorder, guarded);
  for (const S& step :
       {S::add(first_pawn, coins(1)), S::remove(first_pawn, coins(1)), S::open(theirs),
        S::open(hidden), S::open(BodyId{99}), S::transfer(hidden, first_pawn, coins(1))}) {
    ask(one, {S::close(guarded.chest), step});
  }

  recorder.begin_group("no-slots", "A body with no slots is never in reach.", {"rooms.requests"});
  const BodyId bare = guarded.add(parlour().crate, px(60, 150));
  load_scene(recorder, guarded);
  ask(one, {S::open(bare)});

  recorder.begin_group("four-open",
                       "Four may be open, each once, and a closed one's place is used again.",
                       {"rooms.requests", "rooms.slots"});
  std::vector<BodyId> crates{room.chest};
  for (int i = 0; i < 4; ++i) crates.push_back(room.add_crate(px(70 + i, 170), {{}}));
  load_scene(recorder, room);
  for (const size_t i : {0, 1, 1, 2, 3, 4}) ask(one, {S::open(crates[i])});
  ask(one, {S::close(crates[1]), S::open(crates[4])});

  recorder.begin_group("walking-away", "Access ends as soon as the body is out of reach or gone.",
                       {"rooms.requests"});
  load_scene(recorder, room);
  ask(one, {S::open(crates[0]), S::open(crates[1]), S::open(crates[2])});
  recorder.step("world.step", "w",
                Frames{commanding({Teleport{first_pawn, px(79, 150)}, Despawn{crates[2]}})});
  ask(one, {grab});
  recorder.step("rooms.shut", "w");

  Rng rng = recorder.begin_group("random", "Two players make requests at random.",
                                 {"rooms.requests", "rooms.transaction"});
  InventoryScene busy;
  busy.controls.apply(Teleport{second_pawn, px(140, 150)});
  const std::array bodies{first_pawn, first_pawn, second_pawn,
                          busy.chest, busy.chest, busy.far_chest};
  for (int i = 0; i < 3; ++i) {
    load_scene(recorder, busy);
    for (const Seat seat : {one, two}) ask(seat, {S::open(busy.chest)});
    for (int j = 0; j < 40; ++j) ask(j % 3 == 0 ? two : one, random_transaction(rng, bodies));
  }

  recorder.begin_group("turns", "The order changes with the tick.", {"rooms.turns"});
  for (const uint32_t tick : {0U, 1U, 2U, 0x80000001U, UINT32_MAX}) {
    recorder.begin_case("rooms.turns", tick, std::vector{64, 1, 2, 3, 17, 40});
  }
}

// A file with whatever is wrong with it, under a good checksum.
Hex vault_file(const std::vector<std::string>& items, const std::vector<VaultEntry>& entries,
               const Bytes& tail = {}) {
  Bytes out{'A', 'N', 'I', 'V', 1, 0};
  write_value(out, static_cast<uint16_t>(items.size()));
  write_all(out, items);
  write_value(out, static_cast<uint32_t>(entries.size()));
  for (const auto& [identity, name, stacks] : entries) {
    write_value(out, identity);
    write_value(out, name);
    write_value(out, static_cast<uint32_t>(stacks.size()));
    write_all(out, stacks);
  }
  write_all(out, tail);
  write_value(out, xxhash32(out));
  return {out};
}

void add_vaults(Recorder& recorder) {
  const auto read = [&](const Hex& file) {
    recorder.begin_case("rooms.read_vault", parlour_id(), file);
  };
  const std::vector<VaultEntry> entries{{Identity{}, "bank", {coins(10), coins(4000)}},
                                        {Identity{}, "é", {a_sword()}},
                                        {bob, "", {{}, a_sword()}},
                                        {ann, "", {coins(1)}}};
  recorder.begin_group("vault", "It is written and read back.", {"rooms.vault"});
  for (const std::vector<VaultEntry>& some : {entries, {}}) {
    recorder.begin_case("rooms.write_vault", parlour_id(), some);
    read(vault_file({"coin", "sword"}, some));
  }

  recorder.begin_group(
      "vault-other-build",
      "Items are matched by name, and one that the game lacks matters only if it is held.",
      {"rooms.vault"});
  read(vault_file({"sword", "coin", "hat"}, entries));
  read(vault_file({"coin", "hat"}, entries));

  recorder.begin_group("vault-names", "A name may have 64 bytes.", {"rooms.vault"});
  for (const size_t size : {64, 65}) {
    read(vault_file({"coin"}, {{Identity{}, std::string(size, 'n'), {coins(1)}}}));
  }

  recorder.begin_group("vault-damaged", "Each check has its own error, in order.", {"rooms.vault"});
  const Bytes good = vault_file({"coin", "sword"}, entries).bytes;
  for (const size_t place : {size_t{0}, size_t{4}, size_t{30}, good.size() - 1}) {
    Hex changed{good};
    changed.bytes[place] ^= 2;
    read(changed);
  }
  for (const int size : {0, 5, 6, 40}) read({{good.begin(), good.begin() + size}});
  read(vault_file({"coin", "sword"}, entries, {0}));
  read(vault_file({"coin", "sword"}, {entries[3], entries[2]}));
  read(vault_file({"coin", "sword"}, {entries[0], entries[0]}));
  for (const Stack stack : {coins(0), Stack{ItemId::none, 1}, a_sword()}) {
    read(vault_file({"coin"}, {{bob, "", {stack}}}));
  }
}

void add_inventories(Recorder& recorder) {
  for (const auto add : {add_transactions, add_requests, add_vaults}) add(recorder);
}

}  // namespace

void add_inventory_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"inventories", add_inventories}});
}

}  // namespace actionnet::kit
