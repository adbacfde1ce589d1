#include "actionnet/internal/transport/netsim.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/net/seated_peers.hpp"

namespace actionnet {
namespace {

void for_each_count(NetsimCounts& counts, const NetsimCounts& other, auto combine) {
  for (const auto count : {&NetsimCounts::ticks, &NetsimCounts::on_time, &NetsimCounts::lead_us,
                           &NetsimCounts::leads, &NetsimCounts::desyncs}) {
    counts.*count = combine(counts.*count, other.*count);
  }
}

}  // namespace

NetsimCounts& NetsimCounts::operator+=(const NetsimCounts& other) {
  for_each_count(*this, other, std::plus{});
  return *this;
}

NetsimCounts operator-(NetsimCounts later, const NetsimCounts& earlier) {
  for_each_count(later, earlier, std::minus{});
  return later;
}

Netsim::Netsim(const Game& game, State state, uint64_t seed, const ServerOptions& options,
               ServerListeners listeners)
    : game_(game), random_(seeded_random(seed)), server_clock_{next_random(random_)} {
  Result<std::unique_ptr<ActionNetServer>> server = open_server(
      game, std::move(state), server_time(), [this] { return next_random(random_); }, options,
      with_observer(std::move(listeners)));
  if (!server) panic(server.error().message);
  server_ = std::move(*server);
}

ServerListeners Netsim::with_observer(ServerListeners listeners) {
  listeners.on_tick = [this, given = listeners.on_tick](const Frame& frame,
                                                        const WorldManager& world) {
    count_tick(world);
    if (given) given(frame, world);
  };
  return listeners;
}

Netsim::Player& Netsim::add_player(const SimulatedClientOptions& options,
                                   ClientListeners listeners) {
  SimulatedNetwork::ClientTransport& transport =
      network_.add_client(options.link, next_random(random_));
  transport.key = options.key;
  players_.push_back({transport, {next_random(random_), options.drift}, options, {}, now_us()});
  Player& player = players_.back();
  listeners.on_confirmed = [this, &player, given = listeners.on_confirmed](const State& ghost) {
    check_ghost(player, ghost);
    if (given) given(ghost);
  };
  player.listeners = std::move(listeners);
  connect(player);
  return player;
}

void Netsim::connect(Player& player) {
  const SimulatedClientOptions& options = player.options;
  const Time now = player.clock.at(now_us());
  const uint64_t seed = next_random(random_);
  if (options.wrap) {
    player.wrapper =
        options.wrap(player.transport, [this, &player] { return player.clock.at(now_us()); });
  }
  const RoomGame* room_game = room_game_of(game_);
  if (room_game == nullptr) {
    player.client = std::make_unique<BotClient>(game_, now, seed, options.client, player.listeners);
    return;
  }
  auto member =
      std::make_unique<RoomBotClient>(*room_game, now, seed, options.profile,
                                      options.room_listeners, options.client, player.listeners);
  player.member = member.get();
  player.client = std::move(member);
}

void Netsim::come_back(Player& player) {
  if (player.is_returning && player.member->room().has_roster()) {
    player.is_returning = false;
    ++(player.member->room().has_returned() ? player.returns : player.lost_seats);
  }
  if (!player.options.returns || !player.member->may_return()) return;
  player.options.profile = player.member->room().profile();
  player.is_returning = true;
  reconnect(player);
}

void Netsim::reconnect(Player& player) {
  player.earlier = player.prediction_stats();
  if (!player.first_handshake_us) player.first_handshake_us = player.client->stats().handshake_us;
  player.wrapper.reset();
  player.transport.reconnect();
  connect(player);
}

void Netsim::restart(Player& player) {
  player.clock.drift = player.options.drift;
  player.transport.key = player.options.key;
  player.options.profile.token = {};
  player.is_returning = false;
  player.last_sampled.reset();
  player.sampled_us.clear();
  reconnect(player);
}

void Netsim::wrap_server(const TransportWrapper& wrap) {
  server_wrapper_ = wrap(network_.server_side(), [this] { return server_time(); });
}

void Netsim::set_links(const LinkConditions& conditions) {
  for (Player& player : players_) {
    player.transport.up.conditions = player.transport.down.conditions = conditions;
  }
}

void Netsim::stall_links(int64_t duration_us) {
  for (Player& player : players_) {
    player.transport.up.stall(now_us(), duration_us);
    player.transport.down.stall(now_us(), duration_us);
  }
}

NetsimCounts Netsim::counts() const {
  NetsimCounts total;
  for (const Player& player : players_) total += player.counts;
  return total;
}

void Netsim::count_tick(const WorldManager& world) {
  hashes_.append() = world.hash();
  const Tick tick = world.state().tick;
  for (Player& player : players_) {
    auto& sampled = player.sampled_us;
    while (!sampled.empty() && ticks_between(sampled.front().first, tick) > 0) sampled.pop_front();
    const bool was_sampled = !sampled.empty() && sampled.front().first == tick;
    const std::optional<Seat> seat = player.client->seat();  // One that returns has none at first.
    if (seat == Seat::none) continue;
    player.has_played |= seat && find_player(world.state(), *seat) != nullptr;
    if (player.client->ending() || (player.counts.ticks == 0 && !was_sampled)) continue;
    ++player.counts.ticks;
    if (was_sampled && seat && had_input(*server_, *seat)) {
      ++player.counts.on_time;
    } else {
      player.last_late_us = now_us();
    }
    if (!was_sampled) continue;
    player.counts.lead_us +=
        now_us() - sampled.front().second - player.transport.up.conditions.rtt_us / 2;
    ++player.counts.leads;
  }
}

void Netsim::check_ghost(Player& player, const State& ghost) const {
  const auto age = static_cast<size_t>(ticks_between(ghost.tick, server_->state().tick));
  if (age >= hashes_.size() || hides_anything(game_.schema())) return;
  const bool is_wrong = hash_state(ghost) != hashes_[hashes_.size() - 1 - age];
  if (is_wrong && !player.is_wrong) ++player.counts.desyncs;
  player.is_wrong = is_wrong;
}

void Netsim::note_samples(Player& player) {
  const Predictor* world = player.client->predictor();
  if (world == nullptr) return;
  for (Tick tick = player.last_sampled.value_or(world->ghost().tick);
       ticks_between(tick, world->last_input_tick()) > 0;) {
    tick = tick_after(tick);
    if (world->input_for(tick) == nullptr) continue;
    // Its first may be for a tick that the server has run already.
    const int32_t gone = ticks_between(tick, server_->state().tick) + 1;
    if (!player.last_sampled) player.counts.ticks += std::max(gone, 0);
    player.sampled_us.emplace_back(tick, now_us());
    player.last_sampled = tick;
  }
}

int64_t Netsim::server_due_us() const {
  int64_t due = server_wakes_us_;
  for (const Player& player : players_) due = std::min(due, player.transport.up.next_arrival_us());
  return std::max(due, server_asleep_until_us);
}

int64_t Netsim::due_us(const Player& player) {
  const int64_t arrival =
      player.options.frame_us > 0 ? INT64_MAX : player.transport.down.next_arrival_us();
  return std::max(std::min(player.wakes_us, arrival), player.asleep_until_us);
}

void Netsim::run_client(Player& player) {
  pump(*player.client, player.wrapper ? *player.wrapper : player.transport,
       player.clock.at(now_us()));
  note_samples(player);
  if (player.member != nullptr) come_back(player);
  player.wakes_us = now_us() + player.clock.true_length_of(player.options.frame_us > 0
                                                               ? player.options.frame_us
                                                               : player.client->us_until_update());
}

void Netsim::run_for(int64_t duration_us) {
  const int64_t end_us = now_us() + duration_us;
  while (true) {
    int64_t next_us = server_due_us();
    Player* next = nullptr;
    for (Player& player : players_) {
      if (due_us(player) >= next_us) continue;
      next_us = due_us(player);
      next = &player;
    }
    network_.now_us = std::clamp(next_us, now_us(), end_us);
    if (next_us > end_us) return;
    if (next != nullptr) {
      run_client(*next);
    } else {
      pump(*server_, server_wrapper_ ? *server_wrapper_ : network_.server_side(), server_time());
      server_wakes_us_ = now_us() + server_->us_until_update();
    }
  }
}

}  // namespace actionnet
