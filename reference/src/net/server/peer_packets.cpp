// What a server does with each packet.

#include <algorithm>

#include "actionnet/internal/net/links/link_bounds.hpp"
#include "peers.hpp"

namespace actionnet {
namespace {

// [net.misbehaviour] Enough for all that a client sends during a stall of some seconds.
TokenBucket new_rate_limit(Time now) { return {1000, now, 2 * second_us}; }

}  // namespace

// A progress or a resync; `receive` lets no server's packet through.
void Peers::take(Peer& peer, const auto& packet) {
  if constexpr (requires { peer.seated->replicator.take(packet, now_); }) {
    // [net.misbehaviour]
    if (peer.seated && is_past(peer, packet.tick)) peer.seated->replicator.take(packet, now_);
  }
}

// [net.misbehaviour]
void Peers::receive(PeerId from, Origin origin, std::span<const uint8_t> bytes, Time now,
                    const PublicKey* key) {
  now_ = now;
  // [net.hello]
  const auto found = peers_.find(from);
  if (found == peers_.end()) {
    const Result<Packet> packet = decode_packet(bytes);
    if (const auto* hello = packet ? std::get_if<packets::Hello>(&*packet) : nullptr) {
      accept_hello(from, origin, *hello, key);
    }
    return;
  }

  Peer& peer = found->second;
  if (peer.final_goodbye) return;  // [net.goodbye]
  peer.rate_limit.refill(now);
  peer.rate_limit.take(1);
  if (peer.rate_limit.is_in_debt()) return drop(peer, Reason::misbehaved, "too many packets");
  if (peer.has(links_extension) && !peer.endpoint.unwrap(bytes, now)) return;  // [links.policy]
  // [rooms.packets]
  if (ServerExtension* extension = extensions_.owner_of(bytes, peer.features)) {
    peer.endpoint.note(bytes.size(), now);
    if (const Refusal refusal = extension->receive(peer, bytes)) {
      drop(peer, Reason::misbehaved, refusal->message);
    }
    return;
  }

  const Result<Packet> packet = decode_packet(bytes);
  if (!packet) return drop(peer, Reason::misbehaved, packet.error().message);
  if (!may_come_from_client(*packet)) {
    return drop(peer, Reason::misbehaved, "only a server sends " + std::string(kind_of(*packet)));
  }
  peer.endpoint.note(*packet, bytes.size(), now);  // [net.silence]
  std::visit([&](const auto& chosen) { this->take(peer, chosen); }, *packet);
}

// [shapes.revision]
bool Peers::lacks_revision(const packets::Hello& hello) const {
  return revision_ > first_solver_revision && (hello.features & second_revision_extension.bit) == 0;
}

// [net.hello]
void Peers::accept_hello(PeerId from, Origin origin, const packets::Hello& hello,
                         const PublicKey* key) {
  if (const std::optional<Reason> reason = reason_to_refuse(origin, hello)) {
    // [shapes.revision] A range above its own makes a client of release 1 ask its player to update.
    const bool is_too_old = *reason == Reason::other_version && hello.lowest <= wire_version &&
                            hello.highest >= wire_version;
    const uint16_t version = is_too_old ? wire_version + 1 : wire_version;

    add_packet(outbox_, from,
               packets::Refusal{.reason = *reason,
                                .lowest = version,
                                .highest = version,
                                .game = schema_.name,
                                .schema = schema_hash_,
                                .layout = layout_of(schema_)});
    return;
  }
  evict_oldest_handshake();
  Peer peer{Endpoint(outbox_, from, now_), origin,     static_cast<uint32_t>(entropy_()),
            hello.features & features(),   ++greeted_, now_,
            new_rate_limit(now_)};
  if (key != nullptr) peer.key = *key;  // [identities.owners]
  take(peers_.emplace(from, std::move(peer)).first->second, hello);
}

// [net.hello]
std::optional<Reason> Peers::reason_to_refuse(Origin origin, const packets::Hello& hello) const {
  if (is_closed_) return Reason::closed;
  if (wire_version < hello.lowest || wire_version > hello.highest) return Reason::other_version;
  if (hello.schema != schema_hash_) return Reason::other_game;
  if (lacks_revision(hello)) return Reason::other_version;  // [shapes.revision]
  // [rooms.join]
  const bool may_need_no_seat =
      seat_manager_ != nullptr && (hello.features & seat_manager_->feature_bit()) != 0;

  if (seating_.is_full() && !may_need_no_seat) return Reason::full;
  const auto is_neighbour = [origin](const auto& known) { return known.second.origin == origin; };
  if (origin != Origin::loopback && std::count_if(peers_.begin(), peers_.end(), is_neighbour) >=
                                        history_.options().peers_per_origin) {
    return Reason::busy;
  }
  return std::nullopt;
}

// [net.hello]
void Peers::evict_oldest_handshake() {
  Peer* oldest = nullptr;
  int32_t pending = 0;
  for (auto& [id, peer] : peers_) {
    if (!peer.is_pending()) continue;
    ++pending;
    if (oldest == nullptr || peer.number < oldest->number) oldest = &peer;
  }
  if (pending >= history_.options().pending_peers) drop(*oldest, Reason::busy);
}

// [net.hello]
void Peers::take(Peer& peer, const packets::Hello& /*hello*/) {
  const ServerOptions& options = history_.options();
  peer.endpoint.send(packets::Welcome{.features = peer.features,
                                      .challenge = peer.challenge,
                                      .replication = options.replication,
                                      .interval = static_cast<uint8_t>(options.interval)});
}

// [net.spawn]
void Peers::take(Peer& peer, const packets::Spawn& spawn) {
  if (spawn.challenge != peer.challenge) return;
  if (peer.seated) {
    peer.endpoint.send(packets::Spawned{peer.seated->seat});
  } else if (seat_manager_ != nullptr) {  // [rooms.join]
    seat_manager_->request_seat(peer);    // [rooms.join]
  } else if (const std::optional<Seat> taken = seating_.take()) {
    seat(peer, *taken, history_.snapshots());
  } else {
    drop(peer, Reason::full);
  }
}

// [net.spawn]
void Peers::seat(Peer& peer, Seat seat, Snapshots& snapshots, bool is_replicating) {
  const bool checks_rules = peer.has(rule_check_extension);
  // [links.bounds]
  const int32_t early_ticks = history_.is_adaptive()
                                  ? limits::early_input_s * schema_.settings.tick_rate
                                  : InputRegistry::default_ahead;

  // [links.policy]
  if (peer.has(links_extension)) {
    peer.endpoint.begin_pacing(history_.options().peer_bytes_per_s, server_pacing, now_);
  }

  peer.seated.reset(
      new Peer::Seated{seat, Replicator(history_, snapshots, peer.endpoint, now_, checks_rules),
                       InputBuffer(history_.tick(), early_ticks), 0, is_replicating});
  // [tuning.server] They take turns in order of seat.
  const auto is_lower = [&](const Peer* other) { return other->seated->seat < seat; };
  seated_.insert(std::partition_point(seated_.begin(), seated_.end(), is_lower), &peer);

  outbox_.seated.push_back(peer.endpoint.peer());
  peer.endpoint.send(packets::Spawned{seat});
  // [rooms.join]
  for (ServerExtension* extension : extensions_) {
    if (peer.has(extension->protocol)) extension->on_seated(peer);
  }

  if (listeners_.on_join) listeners_.on_join(peer.endpoint.peer(), seat);
}

// [net.inputs]
void Peers::take(Peer& peer, const packets::Inputs& inputs) {
  constexpr int answered_every = 5;
  if (!peer.seated) return;
  // [net.misbehaviour]
  if (const Refusal refusal = read_inputs(inputs.bytes, inputs.count, schema_, run_, scratch_)) {
    return drop(peer, Reason::misbehaved, refusal->message);
  }
  const Tick ack = expand(inputs.ack, history_.tick());
  if (!is_past(peer, ack)) return;

  peer.seated->input_buffer.store(expand(inputs.last, history_.tick()), run_);
  if (peer.seated->input_buffer.note_sequence(inputs.sequence)) {
    peer.seated->replicator.acknowledge(ack);
  }
  // [net.sequence]
  if (inputs.sequence % answered_every == 0) answer(peer, inputs.sequence);
}

// [net.misbehaviour]
bool Peers::is_past(Peer& peer, Tick tick) {
  if (ticks_between(history_.tick(), tick) <= 0) return true;
  drop(peer, Reason::misbehaved, "it names a tick that is yet to come");
  return false;
}

// [net.sequence]
void Peers::take(Peer& peer, const packets::Ping& ping) { answer(peer, ping.sequence); }

// [tuning.meter]
void Peers::take(Peer& peer, const packets::Pong& pong) {
  if (peer.endpoint.match(pong, now_)) note_lead(peer, pong);
}

// For the statistics.
void Peers::note_lead(Peer& peer, const packets::Pong& pong) {
  if (!peer.seated || peer.seated->input_buffer.input_ticks() == 0) return;
  const auto [tick, part] = place_now();
  const int64_t lead =
      int64_t{subticks_between(subtick_time(tick, part), subtick_time(pong.tick, pong.part))} +
      subticks_in(peer.endpoint.meter().rtt_us() / 2, schema_.settings.tick_rate);
  int32_t& mean = peer.seated->lead;
  mean = clamp_to(mean == 0 ? lead : mean + (lead - mean) / 4, INT32_MAX);
}

// [net.goodbye]
void Peers::take(Peer& peer, const packets::Goodbye& goodbye) {
  forget(peer, goodbye.reason == Reason::left);
}

// [net.sequence]
void Peers::answer(Peer& peer, uint16_t sequence) {
  const auto [tick, part] = place_now();
  packets::Pong pong{.heard = sequence, .tick = tick, .part = part};
  if (peer.seated) {
    pong.ahead = peer.seated->input_buffer.ahead_of(tick);
    pong.missed = static_cast<uint16_t>(peer.seated->input_buffer.missed_ticks());
  }
  peer.endpoint.answer(pong);
}

// [net.sequence]
std::pair<Tick, uint8_t> Peers::place_now() const {
  ActionNetClock clock = clock_;
  const int32_t due = clock.advance(now_);
  return {tick_after(history_.tick(), due), subtick_of(clock)};
}

}  // namespace actionnet
