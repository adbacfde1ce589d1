// [net.goodbye] What a server does of its own accord: deadlines, ticks, and losing peers.

#include "peers.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/net/reasons.hpp"

namespace actionnet {
namespace {

constexpr int32_t pending_us = 20 * second_us;
constexpr int32_t final_goodbye_us = second_us;

ServerOptions within_limits(ServerOptions options, const Schema& schema) {
  constexpr int32_t least_bytes_per_s = 1000;
  if (options.interval <= 0) {
    options.interval =
        interval_for(usual_send_rate(options.replication), schema.settings.tick_rate);
  }
  options.interval = std::min<int32_t>(options.interval, UINT8_MAX);
  options.seats = std::clamp<int32_t>(options.seats, 0, schema.max_players);
  options.peers_per_origin = std::max(options.peers_per_origin, 1);
  options.pending_peers = std::max(options.pending_peers, 1);
  options.peer_bytes_per_s = std::max(options.peer_bytes_per_s, least_bytes_per_s);
  options.loading_bytes_per_s = std::max(options.loading_bytes_per_s, least_bytes_per_s);
  return options;
}

// `visit` may forget the peer that it is given.
void for_each_peer(std::map<PeerId, Peer>& peers, auto visit) {
  // [tuning.server] In order of peer number.
  for (auto next = peers.begin(); next != peers.end();) visit(next++->second);
}

void report_if_turned_away(const ServerListeners& listeners, const Peer& peer,
                           const packets::Goodbye& why) {
  if (listeners.on_turn_away && peer.is_pending()) {
    listeners.on_turn_away({peer.endpoint.peer(), Seat::none, why.reason, why.text});
  }
}

}  // namespace

Peers::Peers(const WorldManager& world, const ActionNetClock& clock, Outbox& outbox,
             Entropy entropy, const ServerOptions& options, const ServerListeners& listeners,
             Time now)
    : schema_(world.game().schema()),
      schema_hash_(hash_schema(schema_)),
      revision_(world.state().world.settings.solver),
      clock_(clock),
      outbox_(outbox),
      entropy_(std::move(entropy)),
      listeners_(listeners),
      history_(world, within_limits(options, schema_), now),
      seating_(world.state(), history_.options().seats),
      now_(now) {}

ServerStats Peers::stats() const {
  ServerStats stats;
  for (const Peer* peer : seated_) {
    const auto& [seat, replicator, input_buffer, lead, is_replicating] = *peer->seated;
    stats.seated.push_back({peer->endpoint.peer(), seat, replicator.has_loaded(),
                            peer->endpoint.stats(), milliticks_in(lead), input_buffer.input_ticks(),
                            input_buffer.missed_ticks(), replicator.resyncs(), peer->key});
  }
  for (const auto& [id, peer] : peers_) stats.pending += peer.is_pending() ? 1 : 0;
  return stats;
}

// [net.tick]
void Peers::update(Time now) {
  now_ = now;
  for_each_peer(peers_, [this](Peer& peer) { update_peer(peer); });
  // [rooms.away]
  for (ServerExtension* extension : extensions_) extension->begin_update(now);
}

// [net.silence]
void Peers::update_peer(Peer& peer) {
  peer.endpoint.advance(now_);  // [links.policy]
  if (peer.is_pending()) {      // [net.hello]
    // [net.hello]
    if (has_passed(pending_us, peer.since, now_)) drop(peer, Reason::timed_out);
  } else if (peer.final_goodbye) {  // [net.goodbye]
    // [net.goodbye]
    if (has_passed(final_goodbye_us, peer.since, now_)) return forget(peer);
    // [tuning.server]
    if (peer.repeats.is_due(100 * millisecond_us, now_)) peer.endpoint.send(*peer.final_goodbye);
  } else if (peer.endpoint.is_silent(now_) || peer.seated->replicator.is_stuck(now_)) {
    drop(peer, Reason::timed_out);
  } else if (peer.seated->replicator.is_too_large()) {              // [net.whole]
    drop(peer, Reason::closed, "Its world is too large to send.");  // [net.whole]
  } else {
    peer.endpoint.update_rates(now_);
    // [tuning.server]
    if (peer.repeats.is_due(500 * millisecond_us, now_)) {
      peer.endpoint.send(packets::Ping{peer.endpoint.number(now_)});
    }
  }
}

void Peers::fill(Frame& next) {
  // [links.neutral]
  static constexpr Input neutral;
  const int64_t timeout_ticks =
      div_ceil(int64_t{history_.options().input_timeout_ms} * schema_.settings.tick_rate, 1000);

  next.inputs.clear();
  for (Peer* peer : seated_) {
    const Input* input = peer->seated->input_buffer.take(tick_after(history_.tick()));
    // [links.neutral]
    if (input == nullptr && peer->seated->input_buffer.absent_ticks() == timeout_ticks) {
      input = &neutral;
    }

    if (input != nullptr && peer->seated->seat != Seat::none) {
      next.inputs.push_back({peer->seated->seat, *input});
    }
  }
  // [rooms.rounds]
  for (ServerExtension* extension : extensions_) extension->prepare_frame(next);

  seating_.begin_tick(next);
}

// [tuning.server]
void Peers::replicate(const Frame& played, Time now, int32_t still_due) {
  history_.add(played, now);
  for (ServerExtension* extension : extensions_) extension->begin_sending();  // [rooms.view]
  // Each takes its turn to be first at the bandwidth that they share.
  // With a 32-bit `size_t`, the sum would wrap around.
  for (uint64_t i = 0; i < seated_.size(); ++i) {
    Peer::Seated& seated = *seated_[(i + raw(history_.tick())) % seated_.size()]->seated;
    if (seated.is_replicating) seated.replicator.send(now, still_due);
  }
  for (ServerExtension* extension : extensions_) extension->end_sending();  // [rooms.view]
}

bool Peers::had_input(Seat seat) const {
  return std::any_of(seated_.begin(), seated_.end(), [seat](const Peer* peer) {
    return peer->seated->seat == seat && peer->seated->input_buffer.absent_ticks() == 0;
  });
}

bool Peers::kick(Seat seat, std::string_view text) {
  const auto found = std::find_if(seated_.begin(), seated_.end(),
                                  [seat](const Peer* peer) { return peer->seated->seat == seat; });
  if (found == seated_.end()) return false;
  drop(**found, Reason::kicked, text);
  return true;
}

void Peers::close(std::string_view text) {
  is_closed_ = true;
  for_each_peer(peers_, [&](Peer& peer) {
    if (!peer.final_goodbye) drop(peer, Reason::closed, text);
  });
}

void Peers::disconnect(PeerId id) {
  const auto found = peers_.find(id);
  if (found != peers_.end()) forget(found->second);
}

void Peers::drop(Peer& peer, Reason reason, std::string_view text) {
  const packets::Goodbye goodbye{reason, fit_for_goodbye(text)};
  // [tuning.server]
  const int copies = peer.is_pending() || is_closed_ ? last_goodbyes : 1;
  for (int i = 0; i < copies; ++i) peer.endpoint.send(goodbye);

  report_if_turned_away(listeners_, peer, goodbye);
  if (peer.is_pending()) return forget(peer);
  unseat(peer, goodbye);
  peer.final_goodbye = goodbye;
  peer.since = now_;
}

void Peers::forget(Peer& peer, bool has_chosen) {
  if (peer.seated) unseat(peer, {Reason::left}, has_chosen);
  // [rooms.away]
  for (ServerExtension* extension : extensions_) {
    if (peer.has(extension->protocol)) extension->on_forgotten(peer);
  }

  outbox_.forgotten.push_back(peer.endpoint.peer());
  peers_.erase(peer.endpoint.peer());
}

void Peers::unseat(Peer& peer, const packets::Goodbye& why, bool has_chosen) {
  const Seat seat = peer.seated->seat;
  // [rooms.away]
  for (ServerExtension* extension : extensions_) {
    if (peer.has(extension->protocol)) extension->on_unseated(peer);
  }

  std::erase(seated_, &peer);
  peer.seated.reset();
  if (seat_manager_ != nullptr) {                               // [rooms.away]
    seat_manager_->release_seat(peer, why.reason, has_chosen);  // [rooms.away]
  } else {
    seating_.release(seat);  // [net.tick]
  }
  if (listeners_.on_leave) listeners_.on_leave({peer.endpoint.peer(), seat, why.reason, why.text});
}

}  // namespace actionnet
