// [net.stages] What a client does with each packet, and in each update.

#include "client_session_impl.hpp"

#include <utility>

#include "actionnet/internal/net/reasons.hpp"

namespace actionnet {

ClientSession::Impl::Impl(const Layout& layout, std::string game, uint32_t schema_hash,
                          std::unique_ptr<Replica> replica, Time now)
    : layout_(schema_with(layout)),
      replica_(std::move(replica)),
      endpoint_(outbox_, PeerId::server, now),
      connection_(endpoint_, std::move(game), schema_hash),
      adjuster_(layout.tick_rate),
      clock_(layout.tick_rate, now) {}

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
void ClientSession::Impl::take(const packets::Spawned& spawned, Time /*now*/) {
  if (seat()) return;
  connection_.take(spawned);  // [net.stages]
  if (!seat()) return;        // [net.stages]
  if (raw(spawned.seat) > layout_.max_players) {
    return connection_.end(Reason::misbehaved, "The server gave a seat that this game lacks.");
  }
  replica_->open(spawned.seat, connection_.welcome()->replication);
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
      {*sent, subtick_time(pong.tick, pong.part), endpoint_.meter().rtt_us(), pong.loss, missed});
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
}

// [tuning.client]
void ClientSession::Impl::play(int32_t due, Time now) {
  run_ticks(due, now);
  send_inputs(now);
  us_until_inputs_ = std::max(window_.gap_us() - us_between(*last_inputs_, now), 1);
  replica_->finish_update();
}

// [tuning.steer]
void ClientSession::Impl::run_ticks(int32_t due, Time now) {
  const Tick front = replica_->front();
  const Steering steering =
      adjuster_.steer(now, subtick_time(tick_after(front, due), subtick_of(clock_)));
  clock_.set_pace(steering.pace);
  int64_t error = steering.error;
  if (steering.jump > 0) {
    // While the ghost is too far behind, predicting would only be undone.
    if (!replica_->jump_to(tick_after(front, steering.jump))) return;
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
    replica_->advance();
    // [tuning.redundancy]
    for (Tick tick = before; tick != replica_->front(); window_.sample(tick)) {
      if (!counted_to_) counted_to_ = tick;
      tick = tick_after(tick);
    }
  }
}

// [tuning.redundancy]
void ClientSession::Impl::send_inputs(Time now) {
  if (!window_.is_due(now)) return;
  if (last_inputs_) adjuster_.space(us_between(*last_inputs_, now));  // [tuning.client]
  last_inputs_ = now;                                                 // [tuning.client]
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
  return stats;
}

ClientSession::ClientSession(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ClientSession::~ClientSession() = default;

void ClientSession::receive(std::span<const uint8_t> bytes, Time now) {
  impl_->receive(bytes, now);
}
void ClientSession::update(Time now) { impl_->update(now); }
Outbox& ClientSession::outbox() { return impl_->outbox_; }
int32_t ClientSession::us_until_update() const { return impl_->us_until_update(); }
// [net.ending]
void ClientSession::leave() { impl_->leave(); }
// [net.ending]
void ClientSession::disconnect() {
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
