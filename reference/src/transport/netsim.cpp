#include "actionnet/transport/netsim.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

void for_each_count(Tally& tally, const Tally& other, auto combine) {
  for (const auto count :
       {&Tally::ticks, &Tally::on_time, &Tally::lead_us, &Tally::leads, &Tally::desyncs}) {
    tally.*count = combine(tally.*count, other.*count);
  }
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  for_each_count(*this, other, std::plus{});
  return *this;
}

Tally operator-(Tally later, const Tally& earlier) {
  for_each_count(later, earlier, std::minus{});
  return later;
}

Netsim::Netsim(const Game& game, State state, uint64_t seed, const ServerOptions& options,
               ServerListeners listeners)
    : game_(game),
      random_(seeded_random(seed)),
      server_clock_{next_random(random_)},
      server_(
          game, std::move(state), server_time(), [this] { return next_random(random_); }, options,
          with_onlooker(std::move(listeners))) {}

ServerListeners Netsim::with_onlooker(ServerListeners listeners) {
  listeners.on_tick = [this, given = listeners.on_tick](const Frame& frame,
                                                        const WorldManager& world) {
    count_tick(frame, world);
    if (given) given(frame, world);
  };
  return listeners;
}

Netsim::Player& Netsim::add_player(const SimulatedClientOptions& options,
                                   ClientListeners listeners) {
  SimulatedNetwork::Cable& cable = network_.add_client(options.link, next_random(random_));
  players_.push_back({cable, {next_random(random_), options.drift}, options.frame_us, now_us()});
  Player& player = players_.back();
  listeners.on_confirmed = [this, &player, given = listeners.on_confirmed](const State& ghost) {
    check_ghost(player, ghost);
    if (given) given(ghost);
  };
  player.client = std::make_unique<BotClient>(
      game_, player.clock.at(now_us()), next_random(random_), options.client, std::move(listeners));
  return player;
}

void Netsim::set_links(const LinkConditions& conditions) {
  for (Player& player : players_) {
    player.cable.up.conditions = player.cable.down.conditions = conditions;
  }
}

Tally Netsim::tally() const {
  Tally total;
  for (const Player& player : players_) total += player.tally;
  return total;
}

void Netsim::count_tick(const Frame& frame, const WorldManager& world) {
  hashes_.append() = world.hash();
  const Tick tick = world.state().tick;
  for (Player& player : players_) {
    auto& sampled = player.sampled_us;
    while (!sampled.empty() && ticks_between(sampled.front().first, tick) > 0) sampled.pop_front();
    const bool was_sampled = !sampled.empty() && sampled.front().first == tick;
    if (player.client->ending() || (player.tally.ticks == 0 && !was_sampled)) continue;
    const auto is_its = [&](const SeatInput& given) { return given.seat == player.client->seat(); };
    ++player.tally.ticks;
    if (std::any_of(frame.inputs.begin(), frame.inputs.end(), is_its)) {
      ++player.tally.on_time;
    } else {
      player.last_late_us = now_us();
    }
    if (!was_sampled) continue;
    player.tally.lead_us +=
        now_us() - sampled.front().second - player.cable.up.conditions.rtt_us / 2;
    ++player.tally.leads;
  }
}

void Netsim::check_ghost(Player& player, const State& ghost) const {
  const auto age = static_cast<size_t>(ticks_between(ghost.tick, server_.state().tick));
  if (age >= hashes_.size()) return;
  const bool is_wrong = hash_state(ghost) != hashes_[hashes_.size() - 1 - age];
  if (is_wrong && !player.is_wrong) ++player.tally.desyncs;
  player.is_wrong = is_wrong;
}

void Netsim::note_samples(Player& player) {
  const Predictor* world = player.client->world();
  if (world == nullptr) return;
  for (Tick tick = player.last_sampled.value_or(world->ghost().tick);
       ticks_between(tick, world->last_input_tick()) > 0;) {
    tick = tick_after(tick);
    if (world->input_for(tick) == nullptr) continue;
    // Its first may be for a tick that the server has run already.
    const int32_t gone = ticks_between(tick, server_.state().tick) + 1;
    if (!player.last_sampled) player.tally.ticks = std::max(gone, 0);
    player.sampled_us.emplace_back(tick, now_us());
    player.last_sampled = tick;
  }
}

int64_t Netsim::server_due_us() const {
  int64_t due = server_wakes_us_;
  for (const Player& player : players_) due = std::min(due, player.cable.up.next_arrival_us());
  return std::max(due, server_asleep_until_us);
}

int64_t Netsim::due_us(const Player& player) {
  const int64_t arrival = player.frame_us > 0 ? INT64_MAX : player.cable.down.next_arrival_us();
  return std::max(std::min(player.wakes_us, arrival), player.asleep_until_us);
}

void Netsim::run_client(Player& player) {
  pump(*player.client, player.cable, player.clock.at(now_us()));
  note_samples(player);
  player.wakes_us = now_us() + player.clock.true_length_of(player.frame_us > 0
                                                               ? player.frame_us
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
      pump(server_, network_.server_side(), server_time());
      server_wakes_us_ = now_us() + server_.us_until_update();
    }
  }
}

}  // namespace actionnet
