// What each move does.

#include "actionnet/internal/net/fault_injection.hpp"
#include "actionnet/internal/net/ruleless_client.hpp"
#include "actionnet/internal/rooms/room_bot_client.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "generator/scenes/parlour_scenes.hpp"
#include "targets/forged_packets.hpp"
#include "targets/fuzzed_match.hpp"
#include "targets/properties.hpp"

namespace actionnet::kit::targets {
namespace {

LinkConditions any_weather(Rng& rng) {
  return {.rtt_us = rng.pick({0, 40, 200, 1500}) * millisecond_us,
          .jitter_us = rng.pick({0, 20}) * millisecond_us,
          .loss = rng.pick({0, 100'000, 600'000}),
          .duplication = rng.pick({0, 200'000}),
          .reordering = rng.pick({0, 200'000}),
          .blackout = rng.one_in(5)};
}

Argument any_argument(Rng& rng, const FieldDef& field, Tick near) {
  switch (field.type) {
    case FieldType::integer:
      return edgy32(rng, field.low, field.high);
    case FieldType::text:
      return std::string(edgy(rng, field.low, field.high), 'a');
    case FieldType::bytes:
      return Bytes(edgy(rng, field.low, field.high));
    case FieldType::identity:
      return Identity{any_bits(rng)};
    default:
      return Moment{tick_after(near, edgy(rng, -200, 200)), static_cast<uint8_t>(edgy(rng, 0, 255)),
                    static_cast<uint16_t>(edgy(rng, 0, UINT16_MAX))};
  }
}

void expect_readable_report(const DesyncReport& report) {
  expect(static_cast<bool>(read_replay(report.file)), "a desync report is a replay");
}

}  // namespace

void FuzzedMatch::play(const Move& move) {
  Player& player =
      players_[fuzzed_side_ == FuzzedSide::server ? 1 + move.who % 3 : move.who % 8 / 7];
  Rng rng(move.number);
  switch (move.move_kind) {
    case MoveKind::wait:
      return wait(move.what, pauses_ms[move.who % pauses_ms.size()]);
    case MoveKind::weather:
      (move.what % 2 == 0 ? player.up : player.down).conditions = any_weather(rng);
      return;
    case MoveKind::connect:
      return connect(player, move.what);
    case MoveKind::leave:
      return leave(player, move.what % 2 == 0);
    case MoveKind::corrupt:
      if (player.client != nullptr) {
        corrupt_ghost(*player.client, [](State& state) { state.random = {}; });
      }
      return;
    case MoveKind::request:
      return request(player, rng);
    case MoveKind::operate:
      return operate(move);
    default:
      return inject(fuzzed_side_ == FuzzedSide::server ? player : players_[0], move);
  }
}

void FuzzedMatch::inject(Player& player, const Move& move) {
  const auto say = [&](const Bytes& bytes) { deliver(player, fuzzed_side_, bytes); };
  Rng rng(move.number);
  player.server_facts.tick = server_->state().tick;
  if (move.move_kind == MoveKind::say) {
    say(move.bytes);
  } else if (move.move_kind == MoveKind::forge && fuzzed_side_ == FuzzedSide::server) {
    say(forge_for_server(rng, player.server_facts));
  } else if (move.move_kind == MoveKind::forge) {
    const Predictor* world = player.client != nullptr ? player.client->predictor() : nullptr;
    std::ranges::for_each(
        forge_for_client(rng, game_, server_->state(), world, player.server_facts), say);
  } else if (move.move_kind == MoveKind::post) {
    packets::Stream chunk{player.stream_offset};
    write_value(chunk.bytes, static_cast<uint16_t>(move.bytes.size()));
    write_all(chunk.bytes, move.bytes);
    player.stream_offset += static_cast<uint32_t>(chunk.bytes.size());
    say(encode_room_packet(chunk));
  } else if (move.move_kind == MoveKind::tamper) {
    player.tampering = move;
  } else if (move.move_kind == MoveKind::repeat && move.what < player.delivered.size()) {
    say(player.delivered[move.what]);
  } else if (move.move_kind == MoveKind::flood && !player.delivered.empty() && updates_left_ > 0) {
    updates_left_ -= move.what / 4;
    for (int left = 16 * move.what; left > 0; --left) say(player.delivered.front());
  }
}

// The bits of `sort`: a guest, a client with no rooms, a spectator, one that comes back, and a
// delay.
void FuzzedMatch::connect(Player& player, uint8_t sort) {
  Profile profile{.is_spectator = (sort & 4) != 0};
  if (player.member != nullptr && (sort & 8) != 0) profile = player.member->room().profile();
  // The first takes over whatever the fuzz client has begun on its connection.
  player = {.peer = player.session ? PeerId{++last_peer_} : player.peer,
            .server_facts = player.server_facts,
            .is_known = player.is_known && !player.session};
  const ClientOptions options{.input_delay = sort / 16, .history = 40};
  ClientListeners listeners{.on_desync = expect_readable_report};
  if (is_witness(player) && !hides_anything(game_.schema())) {
    listeners.on_confirmed = [this](const State& ghost) {
      expect(hashes_[raw(ghost.tick)] == hash_state(ghost), "the witness has the server's state");
    };
  }
  if ((sort & 3) == 3) {
    const packets::Refusal game{.schema = player.server_facts.schema,
                                .layout = player.server_facts.layout};
    player.session = std::make_unique<RulelessClient>(game, now(), [] { return Input{1}; });
  } else if (room_game_of(game_) == nullptr || (sort & 3) == 2) {
    player.session.reset(player.client = new BotClient(game_, now(), 1, options, listeners));
  } else {
    player.member =
        new RoomBotClient(*room_game_of(game_), now(), 1, profile, {}, options, listeners);
    player.session.reset(player.client = player.member);
  }
}

void FuzzedMatch::leave(Player& player, bool says_goodbye) {
  if (says_goodbye) {
    if (player.session) player.session->leave();
  } else {
    server_->disconnect(player.peer);
    if (player.session) player.session->disconnect();
  }
  send_servers_packets();
  if (!player.session || !player.session->ending()) return;
  expect(!player.session->ending()->message.empty(), "an ending has a reason for the player");
  expect_printable(player.session->ending()->message);
  expect(player.session->stats().line.rtt_us >= 0, "a round trip is not negative");
}

void FuzzedMatch::request(Player& player, Rng& rng) {
  if (player.member == nullptr) return;
  Membership& me = player.member->room();
  std::vector<BodyId> bodies{BodyId::first};
  for (const Body& body : all_movers(server_->state().world)) bodies.push_back(body.id);
  static_cast<void>(me.request(random_transaction(rng, bodies)));
  const auto id = static_cast<MessageId>(rng.between(0, 2));
  Arguments values;
  for (const FieldDef& field : game_.schema().messages[raw(id)].values) {
    values.push_back(any_argument(rng, field, server_->state().tick));
  }
  me.send(id, values, rng.pick({Identity::server, Identity::everyone}));
}

void FuzzedMatch::operate(const Move& move) {
  Rng rng(move.number);
  Room* room = room_of(*server_);
  const Seat seat = seat_numbered(2 + move.who % 4);
  switch (move.what % 8) {
    case 0:
      server_->kick(seat, text_of(move.bytes));
      break;
    case 1:
      rng.one_in(2) ? server_->add_bot() : server_->host();
      break;
    case 2:
      if (room != nullptr) room->start_round(rng.between(0, 2), rng.between(0, 5));
      break;
    case 3:
      if (room != nullptr) room->return_to_lobby(rng.between(0, 5));
      break;
    case 4:
      may_witness_end_ = true;
      server_->close(text_of(move.bytes));
      break;
    default:
      server_->give(wild_command(rng, game_.schema(), server_->state()));
  }
  send_servers_packets();
  expect(server_->stats().seated.size() <= game_.schema().max_players + 16U,
         "no more are seated than there is room for");
}

}  // namespace actionnet::kit::targets
