// [net.stages] What a client does with each packet, and in each update.

#include "client_session_impl.hpp"

#include <utility>

#include "actionnet/internal/net/reasons.hpp"
#include "actionnet/net/server.hpp"

namespace actionnet {

ClientOptions within_limits(ClientOptions options, int32_t tick_rate) {
  constexpr int32_t steady_history = 150;  // [tuning.steer]
  const bool is_adaptive = options.policy == Policy::adaptive;
  if (options.history <= 0) {
    options.history =
        is_adaptive ? limits::history_s * tick_rate : steady_history;  // [links.bounds]
  }
  options.history = std::min(options.history, limits::history);
  // [links.input-delay]
  const int32_t most_delay = most_input_delay(tick_rate);
  options.input_delay = std::clamp(options.input_delay, 0, most_delay);
  options.max_input_delay = std::clamp(options.max_input_delay, options.input_delay,
                                       is_adaptive ? most_delay : options.input_delay);
  options.undelayed_rtt_ms = std::clamp(options.undelayed_rtt_ms, 0, 10'000);

  return options;
}

ClientSession::Impl::Impl(const Layout& layout, std::string game, uint32_t schema_hash,
                          std::unique_ptr<Replica> replica, const ClientOptions& options, Time now)
    : layout_(schema_with(layout)),
      options_(within_limits(options, layout.tick_rate)),
      replica_(std::move(replica)),
      endpoint_(outbox_, PeerId::server, now),
      connection_(endpoint_, std::move(game), schema_hash),
      adjuster_(layout.tick_rate, options.policy),
      clock_(layout.tick_rate, now),
      delay_({options_.input_delay, options_.max_input_delay,
              options_.undelayed_rtt_ms * millisecond_us},
             layout.tick_rate) {
  if (options.policy == Policy::adaptive) connection_.offer(links_extension);  // [links.policy]
}

void ClientSession::Impl::take(const auto& packet, Time /*now*/) {
  if constexpr (requires { connection_.take(packet); }) {
    connection_.take(packet);
  } else if constexpr (requires { replica_->take(packet); }) {
    if (replica_->ghost_tick()) replica_->take(packet);  // [net.confirm]
  }
}

// [net.ending]
void ClientSession::Impl::receive(std::span<const uint8_t> bytes, Time now) {
  if (ending()) return;
  // [links.policy]
  if (connection_.has_agreed(links_extension) && !endpoint_.unwrap(bytes, now)) return;

  // [rooms.packets]
  if (ClientExtension* extension = connection_.owner_of(bytes)) {
    if (extension->receive(bytes)) endpoint_.note(bytes.size(), now);
    return;
  }

  const Result<Packet> packet = decode_packet(bytes);
  if (!packet || !may_come_from_server(*packet)) return;
  endpoint_.note(*packet, bytes.size(), now);  // [net.silence]
  std::visit([&](const auto& chosen) { this->take(chosen, now); }, *packet);
}

// [net.ending]
void ClientSession::Impl::take(const packets::Spawned& spawned, Time now) {
  if (seat()) return;
  connection_.take(spawned);  // [net.stages]
  if (!seat()) return;        // [net.stages]
  if (raw(spawned.seat) > layout_.max_players) {
    return connection_.end(Reason::misbehaved, "The server gave a seat that this game lacks.");
  }
  replica_->open(spawned.seat, connection_.welcome()->replication);
  // [links.policy]
  if (connection_.has_agreed(links_extension)) {
    endpoint_.begin_pacing(ServerOptions{}.peer_bytes_per_s, client_pacing, now);
  }
}

// [net.sequence]
void ClientSession::Impl::take(const packets::Ping& ping, Time /*now*/) {
  if (!connection_.welcome()) return;
  const uint8_t part = counted_to_ ? subtick_of(clock_) : uint8_t{0};
  endpoint_.answer({.heard = ping.sequence, .tick = window_.last(), .part = part});
}

// [net.sequence]
void ClientSession::Impl::take(const packets::Pong& pong, Time now) {
  const std::optional<Time> sent = endpoint_.match(pong, now);
  if (!sent) return;
  connection_.note_pong(pong);                             // [net.stages]
  window_.acknowledge(tick_after(pong.tick, pong.ahead));  // [tuning.redundancy]
  // [tuning.estimate] A pong that was overtaken has an older count.
  const int32_t missed =
      std::max(sequences_between(static_cast<uint16_t>(stats_.missed_ticks), pong.missed), 0);
  stats_.missed_ticks += missed;
  if (counted_to_ && ticks_between(*counted_to_, pong.tick) > 0) {
    stats_.input_ticks += ticks_between(*std::exchange(counted_to_, pong.tick), pong.tick);
  }
  adjuster_.hear(
      {*sent, subtick_time(pong.tick, pong.part), endpoint_.meter().rtt_us(), pong.loss, missed},
      endpoint_.pacer() != nullptr && endpoint_.pacer()->is_congested());
  if (options_.policy == Policy::adaptive) check_bounds(missed, now);  // [links.bounds]
}

// [links.bounds]
void ClientSession::Impl::check_bounds(int32_t missed, Time now) {
  const int32_t rtt_us = endpoint_.meter().rtt_us();
  const auto in_ms = [](int64_t duration_us) {
    return std::to_string(div_nearest(duration_us, millisecond_us)) + " ms";
  };
  if (rtt_us > limits::round_trip_us && long_trips_.extend(now, 5 * second_us)) {
    return connection_.end(Reason::timed_out,
                           "The connection is too slow to play: a round trip takes " +
                               in_ms(rtt_us) + ", and may take at most " +
                               in_ms(limits::round_trip_us) + ".");
  }
  const bool is_starved = std::exchange(was_held_back_, false) && missed > 0 &&
                          stage() == Stage::playing && !replica_->mismatch();
  if (is_starved && starvation_.extend(now, 10 * second_us)) {
    const int64_t history_us = int64_t{options_.history} * second_us / layout_.settings.tick_rate;
    connection_.end(Reason::timed_out,
                    "The connection is too slow to play: the match arrives more than " +
                        in_ms(history_us) +
                        " late, which is as far as this game can predict. A "
                        "round trip takes " +
                        in_ms(rtt_us) + ".");
  }
}

// [net.assembly]
void ClientSession::Impl::take(const packets::Snapshot& fragment, Time now) {
  if (!seat()) return;  // [net.stages]
  if (fragment.age == 0 || fragment.count > 1) {
    unreceipted_ = {fragment.tick, fragment.age, fragment.index, fragment.count};
  }
  const auto has_use = [this](Tick tick, uint16_t age) { return replica_->has_use_for(tick, age); };
  if (!has_use(fragment.tick, fragment.age)) return;
  const FragmentAssembler::Outcome outcome = assembler_.add(fragment);
  if (outcome.is_new) connection_.note_new_fragment(now);  // [net.stages]
  if (!outcome.content) return;
  if (const Refusal refusal =
          replica_->take_snapshot(fragment.tick, fragment.age, *outcome.content)) {
    connection_.end(Reason::misbehaved,
                    "The server sent a world that this game cannot use: " + refusal->message + ".");
  }
  assembler_.keep_only(has_use);
}

void ClientSession::Impl::update(Time now) {
  if (ending()) return;
  if (!began_) began_ = now;
  endpoint_.advance(now);  // [links.policy]
  connection_.update(now, replica_->ghost_tick().has_value());
  if (ending()) return;
  if (stage() == Stage::playing && !stats_.handshake_us) {
    stats_.handshake_us = us_between(*began_, now);
  }
  endpoint_.update_rates(now);
  // [tuning.client]
  send_receipts(now);
  const int32_t due = clock_.advance(now);
  if (stage() >= Stage::syncing) play(due, now);  // [net.lead]
  // [rooms.stream]
  connection_.for_each_extension(
      [&](ClientExtension& extension) { extension.end_update(endpoint_, now); });

  if (!ending()) endpoint_.send_bare_stamp();  // [links.policy]
}

// [tuning.client]
void ClientSession::Impl::play(int32_t due, Time now) {
  run_ticks(due, now);
  send_inputs(now);
  const int32_t left_us = last_inputs_ ? inputs_gap_us() - us_between(*last_inputs_, now) : 0;
  us_until_inputs_ = left_us > 0 ? left_us : window_.gap_us();  // Then the link has no room.
  replica_->finish_update();
}

// [tuning.steer]
void ClientSession::Impl::run_ticks(int32_t due, Time now) {
  // [links.input-delay]
  delay_.update(now, endpoint_.meter().rtt_us(), last_error_);
  replica_->set_input_delay(delay_.ticks());
  const int32_t ahead = due - (delay_.is_shortening() ? 1 : 0);

  const Tick front = replica_->front();
  const Steering steering =
      adjuster_.steer(now, subtick_time(tick_after(front, ahead), subtick_of(clock_)));
  last_error_ = steering.error;  // [links.input-delay]
  clock_.set_pace(steering.pace);
  int64_t error = steering.error;
  if (steering.jump > 0) {
    // While the ghost is too far behind, predicting would only be undone.
    if (!replica_->jump_to(tick_after(front, steering.jump))) {
      was_held_back_ = true;  // [links.bounds]
      return;
    }
    error -= int64_t{steering.jump} * subticks_per_tick;
    ++stats_.jumps;
  }
  stats_.lead_milliticks = milliticks_in(adjuster_.lead() - error);
  if (steering.jump != 0) ticks_to_leave_out_ = std::max(-steering.jump, 0);
  const int32_t left_out = std::min(due, ticks_to_leave_out_);
  ticks_to_leave_out_ -= left_out;
  sample_ticks(due - left_out);
}

// [tuning.steer]
void ClientSession::Impl::sample_ticks(int32_t due) {
  // [tuning.margin]
  if (due > 0) adjuster_.note_lag((due - 1) * subticks_per_tick + subtick_of(clock_));

  for (; due > 0; --due) {
    const Tick before = replica_->front();
    if (!replica_->advance()) was_held_back_ = true;  // [links.bounds]
    // [tuning.redundancy]
    for (Tick tick = before; tick != replica_->front(); window_.sample(tick)) {
      if (!counted_to_) counted_to_ = tick;
      tick = tick_after(tick);
    }
  }
}

// [links.sending] A pong must come back before its packet's sequence number is forgotten.
int32_t ClientSession::Impl::inputs_gap_us() const {
  constexpr int32_t packets_in_flight = 160;
  if (options_.policy == Policy::steady) return window_.gap_us();
  return std::max(window_.gap_us(), endpoint_.meter().rtt_us() / packets_in_flight);
}

// [tuning.redundancy]
void ClientSession::Impl::send_inputs(Time now) {
  // [links.sending]
  if (options_.policy == Policy::adaptive) {
    if (last_inputs_ && !has_passed(inputs_gap_us(), *last_inputs_, now)) return;
  }
  if (!endpoint_.may_send(Priority::state)) return adjuster_.note_held_inputs();
  const bool is_stalled = endpoint_.pacer() != nullptr && endpoint_.pacer()->is_stalled();

  if (!window_.is_due(now)) return;
  if (!is_stalled) {                                                    // [links.sending]
    if (last_inputs_) adjuster_.space(us_between(*last_inputs_, now));  // [tuning.client]
  }
  last_inputs_ = now;  // [tuning.client]
  InputRun inputs;
  for (int32_t before = window_.count() - 1; before >= 0; --before) {
    const Input* input = replica_->input_for(tick_after(window_.last(), -before));
    if (input != nullptr) inputs.push_back(*input);
  }
  // [net.lead]
  write_inputs(bits_, layout_, inputs);
  endpoint_.send(packets::Inputs{endpoint_.number(now),
                                 shorten(*replica_->ghost_tick()),
                                 shorten(window_.last()),
                                 static_cast<uint8_t>(inputs.size()),
                                 {bits_.bytes()}});
}

// [net.assembly]
void ClientSession::Impl::send_receipts(Time now) {
  if (const auto fragment = std::exchange(unreceipted_, {})) {
    const bool is_usable = replica_->has_use_for(fragment->tick, fragment->age);
    endpoint_.send(is_usable ? assembler_.progress(*fragment)
                             : packets::Progress{fragment->tick, fragment->age, fragment->count});
  }
  const std::optional<Tick> mismatch = replica_->mismatch();
  if (mismatch && resyncs_.is_due(30 * millisecond_us, now)) {  // [tuning.client]
    endpoint_.send(packets::Resync{*mismatch});                 // [net.heal]
  }
}

int32_t ClientSession::Impl::us_until_update() const {
  constexpr int32_t without_ticks_us = 15 * millisecond_us;
  if (stage() < Stage::syncing || ending()) return without_ticks_us;
  return std::min(clock_.us_until_next_tick(), us_until_inputs_);
}

// [net.ending]
void ClientSession::Impl::leave() {
  if (ending()) return;
  // [rooms.away]
  connection_.for_each_extension(
      [this](ClientExtension& extension) { extension.before_leaving(endpoint_); });

  outbox_.forgotten.push_back(PeerId::server);
  connection_.end(Reason::left, std::string(sentence_for(Reason::left)));
}

SessionStats ClientSession::Impl::stats() const {
  SessionStats stats = stats_;
  stats.line = endpoint_.stats();
  stats.margin_milliticks = milliticks_in(adjuster_.margin());
  stats.pace = clock_.pace();
  stats.input_delay = delay_.ticks();
  stats.server_drift_per_mille = adjuster_.drift();
  return stats;
}

ClientSession::ClientSession(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ClientSession::~ClientSession() = default;

void ClientSession::receive(std::span<const uint8_t> bytes, Time now) {
  impl_->receive(bytes, now);
}
void ClientSession::update(Time now) { impl_->update(now); }
void ClientSession::wait_for_transport(bool is_connecting) {
  impl_->connection_.wait_for_transport(is_connecting);
}
Outbox& ClientSession::outbox() { return impl_->outbox_; }
int32_t ClientSession::us_until_update() const { return impl_->us_until_update(); }
// [net.ending]
void ClientSession::leave() { impl_->leave(); }
// [net.ending]
void ClientSession::disconnect(const Ending* why) {
  if (why != nullptr) return impl_->connection_.end(*why);
  impl_->connection_.end(Reason::closed, "The connection was closed.");
}
Stage ClientSession::stage() const { return impl_->stage(); }
std::optional<Seat> ClientSession::seat() const { return impl_->seat(); }
const std::optional<Ending>& ClientSession::ending() const { return impl_->ending(); }
Q20 ClientSession::fraction() const { return impl_->clock_.fraction(); }
SessionStats ClientSession::stats() const { return impl_->stats(); }

void add_extension(ClientSession& client, ClientExtension& extension) {
  ClientSession::Impl::of(client).connection().add_extension(extension);
}

}  // namespace actionnet
