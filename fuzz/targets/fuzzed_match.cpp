// How packets and time pass at the table, and what must hold as they do.

#include "targets/fuzzed_match.hpp"

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/net/links/stamp.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "targets/properties.hpp"

namespace actionnet::kit::targets {
namespace {

constexpr uint32_t vectors_challenge = 0xC0FFEE42;

const Game& game_of(const Opening& opening) {
  const Games& games = sample_games();
  return *games[1 + opening.game % (games.size() - 1)];
}

State start_of(const Opening& opening) {
  State state = *start_match(game_of(opening), 1);
  state.tick = opening.tick;
  Rng rng(1);
  for (int left = opening.level; left > 0; --left) {
    put_static(state.world, {.shape = rng.shape(pixel, 9 * pixel),
                             .position = rng.within(limits::position),
                             .angle = rng.angle()});
  }
  return state;
}

ServerOptions options_of(const Opening& opening) {
  const bool by_inputs = opening.replication % 2 == 1 && !hides_anything(game_of(opening).schema());
  ServerOptions options{by_inputs ? Replication::inputs : Replication::state, opening.interval};
  if (opening.replication >= 128) options.policy = Policy::steady;
  if ((opening.narrowing & 1) != 0) options.seats = 2;
  if ((opening.narrowing & 2) != 0) options.peers_per_origin = 1;
  if ((opening.narrowing & 4) != 0) options.pending_peers = 2;
  if ((opening.narrowing & 8) != 0) options.peer_bytes_per_s = 4000;
  if ((opening.narrowing & 16) != 0) options.loading_bytes_per_s = 8000;
  return options;
}

}  // namespace

FuzzedMatch::FuzzedMatch(const Opening& opening, FuzzedSide fuzzed_side, bool drops_rejects)
    : game_(game_of(opening)),
      fuzzed_side_(fuzzed_side),
      drops_rejects_(drops_rejects),
      origin_(opening.time) {
  is_paced_ = options_of(opening).policy == Policy::adaptive;
  // The challenge is the vectors', so that their packets get in.
  const auto entropy = [this] { return ++secrets_ << 32 | vectors_challenge; };
  const auto note_tick = [this](const Frame& /*frame*/, const WorldManager& world) {
    hashes_[raw(world.state().tick)] = world.hash();
  };
  server_ = *open_server(game_, start_of(opening), now(), entropy, options_of(opening),
                         {.on_tick = note_tick});
  for (Player& player : players_) {
    player.peer = PeerId{++last_peer_};
    player.server_facts = {layout_of(game_.schema()), hash_schema(game_.schema()),
                           vectors_challenge};
  }
  connect(players_[0], 0);
  // Until it has a seat, others may fairly take its place.
  while (fuzzed_side == FuzzedSide::server && !players_[0].session->seat()) wait(1, 30);
  may_witness_end_ = opening.narrowing >= 8;
}

bool FuzzedMatch::is_witness(const Player& player) const {
  return fuzzed_side_ == FuzzedSide::server && &player == players_.data();
}

bool FuzzedMatch::is_intruders(const Player& player, FuzzedSide receiver) const {
  return receiver == fuzzed_side_ &&
         (&player == players_.data()) == (fuzzed_side_ == FuzzedSide::client);
}

void FuzzedMatch::expect_witness_unharmed() const {
  expect(!check_state(server_->state()), "the server's state is legal");
  const Player& witness = players_[0];
  if (!is_witness(witness)) return;
  expect(witness.client->prediction_stats().desyncs == 0, "the witness has no mismatch");
  expect(may_witness_end_ || !witness.client->ending(), "the witness stays connected");
}

void FuzzedMatch::wait(int32_t updates, int64_t pause_ms) {
  // With so few updates its inputs are never in time, so its handshake cannot end.
  const bool is_witness_playing = players_[0].session->stage() == Stage::playing;
  may_witness_end_ |= pause_ms > (is_witness_playing ? 1000 : 250);
  // An update after a long pause runs many ticks.
  const int32_t cost = pause_ms > 50 ? 6 : 1;
  for (; updates > 0 && updates_left_ > 0; --updates, updates_left_ -= cost) {
    now_us_ += pause_ms * millisecond_us;
    update();
  }
}

void FuzzedMatch::update() {
  for (Player& player : players_) carry(player, FuzzedSide::server);
  server_->update(now());
  send_servers_packets();
  for (Player& player : players_) {
    carry(player, FuzzedSide::client);
    if (!player.session) continue;
    player.session->update(now());
    expect(player.session->us_until_update() > 0, "a client does not ask to spin");
    player.session->outbox().for_each([&](PeerId /*to*/, std::span<const uint8_t> bytes) {
      overhear(player, FuzzedSide::client, bytes);
      player.up.send(bytes, now_us_);
    });
    player.session->outbox().clear();
  }
}

void FuzzedMatch::carry(Player& player, FuzzedSide receiver) {
  SimulatedLink& link = receiver == FuzzedSide::server ? player.up : player.down;
  while (std::optional<Bytes> bytes = link.receive(now_us_)) {
    if (is_intruders(player, receiver)) {
      player.delivered.push_front(*bytes);
      if (player.tampering && player.tampering->what % 19 == bytes->front()) {
        const size_t bit = std::exchange(player.tampering, {})->number % (8 * bytes->size());
        (*bytes)[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
      }
    }
    deliver(player, receiver, *bytes);
  }
}

// [net.hello], [net.ending]
bool FuzzedMatch::would_be_rejected(const Player& player, FuzzedSide receiver,
                                    const Bytes& bytes) const {
  const Result<Packet> packet = decode_packet(bytes);
  if (receiver == FuzzedSide::server) {
    return !player.is_known && !(packet && is_one_of<packets::Hello>(*packet));
  }
  if (is_paced_) return false;  // [links.reports] It counts even a packet that does not decode.
  return packet ? !may_come_from_server(*packet) : !decode_room_packet(bytes);
}

void FuzzedMatch::deliver(Player& player, FuzzedSide receiver, const Bytes& bytes) {
  if (would_be_rejected(player, receiver, bytes)) {
    has_had_rejects_ = true;
    if (drops_rejects_) return;
  }
  if (receiver == FuzzedSide::server) {
    server_->receive(player.peer, is_witness(player) ? Origin::loopback : Origin{1}, bytes, now());
    send_servers_packets();
  } else if (player.session) {
    player.session->receive(bytes, now());
  }
}

void FuzzedMatch::send_servers_packets() {
  Outbox& outbox = server_->outbox();
  for (Player& player : players_) {
    outbox.for_each([&](PeerId to, std::span<const uint8_t> bytes) {
      if (to != player.peer) return;
      overhear(player, FuzzedSide::server, bytes);
      player.down.send(bytes, now_us_);
    });
    if (std::ranges::count(outbox.forgotten, player.peer) > 0) player.is_known = false;
  }
  outbox.clear();
}

void FuzzedMatch::overhear(Player& player, FuzzedSide sender, std::span<const uint8_t> bytes) {
  transcript_ = xxhash32(bytes, transcript_);
  if (take_stamp(bytes) && bytes.empty()) return;
  if (rooms_extension.has_packet(bytes)) {
    const Result<RoomPacket> packet = decode_room_packet(bytes);
    expect(static_cast<bool>(packet), "what a side sends decodes");
    const auto* receipt = std::get_if<packets::Receipt>(&*packet);
    if (receipt != nullptr && sender == fuzzed_side_) player.stream_offset = receipt->have;
    return;
  }
  const Result<Packet> packet = decode_packet(bytes);
  expect(packet && (sender == FuzzedSide::server ? may_come_from_server(*packet)
                                                 : may_come_from_client(*packet)),
         "what a side sends decodes, and is its own to send");
  player.is_known |= is_one_of<packets::Welcome>(*packet);
  std::visit(
      [&](const auto& chosen) {
        if constexpr (requires { chosen.sequence; }) {
          if (sender == FuzzedSide::client) player.server_facts.sequence = chosen.sequence;
        }
      },
      *packet);
}

}  // namespace actionnet::kit::targets
