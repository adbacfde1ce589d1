#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/rooms/vault.hpp"
#include "fuzzer/families/families.hpp"
#include "fuzzer/random/draws.hpp"
#include "fuzzer/random/random_packets.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"
#include "generator/cases/rooms/scripted_room_server.hpp"
#include "generator/random/checksummed_files.hpp"

namespace actionnet::kit {
namespace {

Stacks any_stacks(Rng& rng) {
  Stacks stacks(rng.between(0, 3));
  for (Stack& stack : stacks) stack = rng.pick({Stack{}, a_sword(), coins(edgy32(rng, 1, 10))});
  return stacks;
}

// Gives the bodies that have inventories.
std::vector<BodyId> furnish(Rng& rng, ParlourScene& scene) {
  const Parlour& game = parlour();
  std::vector<BodyId> holders{first_pawn, second_pawn};
  for (const BodyId pawn : holders) scene.hold(pawn, any_stacks(rng));
  scene.controls.apply(Teleport{second_pawn, px(rng.pick({100, 105, 190, 330}), 150)});
  scene.controls.set(game.hat.variable, two, rng.between(0, 2));
  for (int left = rng.between(1, 8); left > 0; --left) {
    const Vec2 spot = px(90, 150) + rng.within(rng.pick({px(25), px(140)}));
    const Seat owner = rng.pick({Seat::none, one, two});
    if (rng.one_in(3)) {
      holders.push_back(scene.add_crate(spot, any_stacks(rng), owner));
    } else {
      scene.add(rng.pick({game.trap, game.mine, game.spy, game.drill.post}), spot, owner);
    }
  }
  const Frame frame{.inputs = {{one, random_input(rng)}, {two, random_input(rng)}}};
  scene.play(frame, rng.pick({1, 1, 12}));
  return holders;
}

void draw_views(Draft& draft) {
  Rng& rng = draft.rng;
  ParlourScene scene;
  furnish(rng, scene);
  for (int i = 0; i < 4; ++i) {
    const Viewer viewer{rng.pick({one, two, Seat::none}), rng.pick({Seat::none, Seat::none, two})};
    std::vector<BodyId> shown;
    std::vector<Effect> effects;
    for (const Body& body : all_bodies(scene.state.world)) {
      if (rng.one_in(2)) shown.push_back(body.id);
      effects.push_back({rng.pick({parlour().drill.fired, parlour().whisper, parlour().rustle}),
                         raw(body.owner), body.position});
    }
    draft.recorder.begin_case("rooms.view", parlour_id(), hex_of(scene.state), viewer, shown);
    draft.recorder.begin_case("rooms.audible", parlour_id(), hex_of(scene.state), viewer, effects);
  }
}

void draw_pictures(Draft& draft) {
  Rng& rng = draft.rng;
  State earlier = settled_scene(rng);
  earlier.world = rng.one_in(4) ? extreme_world(rng, 4) : crowded_world(rng, 5);
  const int32_t ticks = rng.between(1, 6);
  State later = earlier;
  later.world = after(earlier.world, rng.pick({ticks, ticks, 40}));
  draft.recorder.begin_case("rooms.corrections", "o");
  draft.recorder.step("rooms.correct", "o", hex_of(earlier), hex_of(later));
  draft.recorder.step("rooms.fade", "o", edgy32(rng, 0, 900'000));
  later.tick = tick_after(earlier.tick, ticks);
  draft.recorder.step("rooms.cut", "o", hex_of(earlier), hex_of(later));
  for (int i = 0; i < 3; ++i) {
    const auto parts = static_cast<uint16_t>(rng.between(0, 256 * (ticks + 3)));
    draft.recorder.begin_case("rooms.blend", hex_of(earlier), hex_of(later), parts);
    const Moment moment{tick_after(earlier.tick, rng.pick({0, 0, 1, -9})),
                        static_cast<uint8_t>(ticks), parts};
    const Tick now = tick_after(later.tick, rng.between(0, 12));
    draft.recorder.begin_case("rooms.rewind", std::vector{hex_of(earlier), hex_of(later)}, now,
                              rng.between(1, 12), one, moment);
  }
}

void draw_playhead(Draft& draft) {
  Rng& rng = draft.rng;
  Time now = any_time(rng);
  Tick newest = any_tick(rng);
  draft.recorder.begin_case("rooms.playhead", "p",
                            edgy32(rng, limits::least_tick_rate, limits::tick_rate));
  draft.recorder.step("rooms.advance_playhead", "p", std::vector{PlayheadStep{now, newest}});
  draft.fix_steps_so_far();
  Json steps = Json::array();
  while (steps.size() < 40) {
    now = time_from_us(raw(now) + rng.between(0, rng.one_in(12) ? 900'000 : 30'000));
    steps.push_back({{"time", raw(now)}});
    if (rng.one_in(2)) continue;
    newest = tick_after(newest, rng.pick({1, 2, 2, 2, 40}));
    steps.back()["tick"] = raw(newest);
  }
  draft.recorder.step("rooms.advance_playhead", "p", steps);
}

void draw_requests(Draft& draft) {
  Rng& rng = draft.rng;
  ParlourScene scene;
  const std::vector<BodyId> holders = furnish(rng, scene);
  draft.recorder.begin_case("rollback.load", "w", parlour_id(), hex_of(scene.state));
  for (int turn = 0; turn < 30; ++turn) {
    const Transaction steps = random_transaction(rng, holders);
    if (rng.one_in(3)) {
      draft.recorder.step("rooms.transact", "w", steps);
    } else {
      draft.recorder.step("rooms.request", "w", rng.pick({one, two}), steps);
    }
  }
  draft.recorder.step("rooms.shut", "w");
  draft.recorder.begin_case("rooms.turns", any_tick(rng), std::vector{one, two, Seat{9}, Seat{64}});
}

void ask_both_ways(Draft& draft, const char* read, const char* write, const Bytes& bytes) {
  const Hex tried{draft.rng.one_in(2) ? bytes : mangled(draft.rng, bytes)};
  const Answer decoded = draft.recorder.begin_case(read, tried);
  if (decoded.error.empty()) draft.recorder.begin_case(write, decoded.ok);
}

void draw_room_bytes(Draft& draft) {
  Rng& rng = draft.rng;
  Vault vault;
  for (int i = 0; i < 12; ++i) {
    ask_both_ways(draft, "rooms.decode", "rooms.encode", any_room_packet(rng));
    ask_both_ways(draft, "rooms.read_letter", "rooms.write_letter", any_letter(rng));
    const letters::Envelope message =
        rng.pick({saying(ann, "Zo\u00EB"), pointing(ann, rng.between(-5, 5))});
    draft.recorder.begin_case("rooms.read_values", parlour_id(), message.number,
                              Hex{mangled(rng, message.bytes)});
    const VaultKey key{rng.pick({ann, bob, Identity::server}), rng.pick({"", "chest"})};
    if (rng.one_in(3)) deposit(vault, key, any_stacks(rng));
    draft.recorder.begin_case(
        "rooms.read_vault", parlour_id(),
        Hex{changed_vault(encode_vault(parlour().schema(), vault), mangling(rng))});
  }
}

void visit_a_turn(Rng& rng, ScriptedRoomClients& visitors, uint32_t turn) {
  const uint32_t peer = rng.between(2, 3);
  const Identity to = rng.pick({ann, bob, Identity::everyone, Identity::server});
  switch (rng.between(1, 10)) {
    case 1:
      return visitors.post(peer, {saying(to, rng.pick({"hi", "no"}))});
    case 2:
      return visitors.note(peer, turn - rng.between(0, 1), pointing(to, 1));
    case 3:
      return visitors.post(
          peer, {letters::Choose{0, rng.pick<uint8_t>({0, 1, 2})}, letters::Ready{rng.one_in(2)}});
    case 4: {
      const packets::Join join{.token = rng.pick({Token{}, issued}), .is_spectator = rng.one_in(4)};
      return visitors.knock(3 + turn, rng.pick({ann, bob, cat}), join);
    }
    case 5:
      if (rng.one_in(3)) visitors.ask("net.disconnect", peer);
      return;
    default: {
      const ItemRequest request{turn, random_transaction(rng, std::array{first_pawn, second_pawn})};
      return visitors.post(peer, std::vector<Letter>(rng.between(1, 2), request));
    }
  }
}

// A turn is long enough that no stream passes the rate from which a port may hold letters back.
void draw_visits(Draft& draft) {
  ScriptedRoomClients visitors(draft.recorder, {.grace_ms = draft.rng.pick({500, 9000})});
  visitors.enter_both();
  give_stacks(visitors, first_pawn, {coins(9), coins(1), {}});
  visitors.wait(200);
  draft.fix_steps_so_far();
  for (uint32_t turn = 1; turn <= 14; ++turn) {
    visit_a_turn(draft.rng, visitors, turn);
    visitors.wait(200);
    visitors.news();
  }
}

void draw_stay(Draft& draft) {
  Rng& rng = draft.rng;
  ScriptedRoomServer room_server(draft.recorder);
  room_server.let_in();
  draft.fix_steps_so_far();
  for (uint32_t turn = 1; turn <= 10; ++turn) {
    const Identity who = rng.pick({bob, cat, Identity::server});
    const Bytes stray = any_letter(rng);
    const Result<Letter> odd = decode_letter(stray);
    room_server.post(
        1, {rng.pick<Letter>({saying(who, "hi"), bob_in_seat, letters::Gone{bob, Reason::left},
                              Round{turn, 1, Tick{1000 + 3 * turn}},
                              odd && turn > 6 ? *odd : bob_in_seat})});
    if (rng.one_in(3)) room_server.note(1, turn - rng.between(0, 1), pointing(who, 2));
    if (rng.one_in(2)) room_server.show(1000 + 2 * turn);
    room_server.wait_for_news();
  }
}

}  // namespace

Families room_families() {
  return {{"rooms", "views", "rooms.view", draw_views},
          {"rooms", "pictures", "rooms.blend", draw_pictures},
          {"rooms", "playhead", "rooms.playhead", draw_playhead},
          {"rooms", "requests", "rooms.transaction", draw_requests},
          {"rooms", "bytes", "rooms.packets", draw_room_bytes},
          {"rooms", "server", "rooms.join", draw_visits},
          {"rooms", "client", "rooms.roster", draw_stay}};
}

}  // namespace actionnet::kit
