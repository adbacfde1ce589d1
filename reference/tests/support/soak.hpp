#pragma once

// A long sealed match on links that keep failing.

#include "actionnet/internal/games/drill.hpp"
#include "generator/random/random_frames.hpp"
#include "support/market.hpp"
#include "support/sealing.hpp"

namespace actionnet::testing {

struct SoakCounts {
  int64_t faults = 0;
  int64_t returns = 0;  ///< With a token, or with none after a restart.
  int64_t transfers = 0;
  int64_t wrong_item_ticks = 0;
  int64_t desyncs = 0;
  NetsimCounts inputs;
};

/// An odd seed plays a market, whose items are counted after every tick. An even seed plays drill
/// with `inputs` replication, in which every client simulates every tick.
class Soak {
 public:
  explicit Soak(uint64_t seed) : rng_(seed) {
    market_.options = {.grace_ms = 20'000};
    market_.script = [this](Membership& me, const GameView& view, const Picture&) {
      trade(me, view);
    };
    seed % 2 == 1 ? open_market(seed) : open_drill(seed);
    sim_->wrap_server(seal_server);
    for (uint8_t number = 1; number <= 4; ++number) {
      SimulatedClientOptions options = as(number);
      options.wrap = seal_client(number);
      options.room_listeners.on_inventory = [this](const InventoryNews& news) {
        counts_.transfers += news.changed.size() > 1 ? 1 : 0;
      };
      sim_->add_player(options);
    }
  }

  void run_for(int64_t duration_us) {
    for (const int64_t end_us = sim_->now_us() + duration_us; sim_->now_us() < end_us;) {
      sim_->run_for(rng_.between(500, 8000) * ms);
      disturb(sim_->players()[rng_.between(0, 3)]);
      market_.carried_out.clear();
    }
  }

  /// False if somebody is not playing after half a minute on good links.
  bool recovers() {
    sim_->set_links(good_link);
    for (int second = 0; second < 30; ++second) {
      for (Netsim::Player& player : sim_->players()) restart_if_ended(player);
      sim_->run_for(seconds);
    }
    return std::all_of(sim_->players().begin(), sim_->players().end(),
                       [](const auto& player) { return player.client->stage() == Stage::playing; });
  }

  SoakCounts counts() const {
    SoakCounts all = counts_;
    all.inputs = sim_->counts();
    all.desyncs = all.inputs.desyncs;
    for (const Netsim::Player& player : sim_->players()) {
      all.returns += player.returns;
      all.desyncs += player.prediction_stats().desyncs;
    }
    return all;
  }

 private:
  void open_market(uint64_t seed) {
    const State start = *start_match(market_);
    const auto audit = [this](const Frame&, const WorldManager& world) {
      counts_.wrong_item_ticks += totals_in(market_, world.state(), sim_->room()->vault) != stock_;
    };
    sim_.emplace(market_, start, seed, ServerOptions{}, ServerListeners{.on_tick = audit});
    sim_->room()->vault = {{{{}, "stall"}, {coins(10), coins(5), a_sword()}},
                           {{Identity{1}}, {coins(3), {}, a_sword()}},
                           {{Identity{2}}, {coins(9)}}};
    stock_ = totals_in(market_, start, sim_->room()->vault);
    sim_->room()->start_round(1, 2);
  }

  void open_drill(uint64_t seed) {
    sim_.emplace(drill_, *start_match(drill_), seed,
                 ServerOptions{.replication = Replication::inputs});
  }

  void trade(Membership& me, const GameView& view) {
    const Player* player = view.player(me.self()->seat);
    if (player == nullptr || !rng_.one_in(20)) return;
    view.for_each_body(market_.crate, [&](const Body& stall) {
      Transaction steps{ItemStep::open(stall.id)};
      for (const ItemStep& step :
           kit::random_transaction(rng_, std::array{player->body, stall.id})) {
        steps.push_back(step);
      }
      static_cast<void>(me.request(steps));
    });
  }

  LinkConditions random_link() {
    LinkConditions link{rng_.between(10, 400) * millisecond_us};
    link.jitter_us = rng_.between(0, link.rtt_us / 8);
    if (rng_.one_in(2)) link.loss = rng_.between(0, 250'000);
    if (rng_.one_in(4)) link.duplication = link.reordering = 100'000;
    if (rng_.one_in(4)) link.down_bytes_per_s = rng_.between(4000, 32'000);
    if (rng_.one_in(6)) link.up_bytes_per_s = rng_.between(3000, 16'000);
    link.queue_bytes = rng_.between(4000, 128'000);
    return link;
  }

  void restart_if_ended(Netsim::Player& player) {
    if (!player.client->ending()) return;
    player.options.drift = rng_.between(-50'000, 50'000);
    sim_->restart(player);
    ++counts_.returns;
  }

  void disturb(Netsim::Player& player) {
    ++counts_.faults;
    restart_if_ended(player);
    const int32_t fault = rng_.between(0, 19);
    if (fault < 12) {
      player.transport.up.conditions = player.transport.down.conditions = random_link();
    }
    if (fault == 12 || fault == 13) {
      player.transport.down.stall(sim_->now_us(), rng_.between(100, 6000) * ms);
    }
    if (fault == 13 || fault == 14) {
      player.transport.up.stall(sim_->now_us(), rng_.between(100, 6000) * ms);
    }
    if (fault == 15) cut_off(player);
    if (fault == 16) player.client->leave();
    if (fault == 17) player.client->disconnect();
    if (fault == 18) player.transport.reconnect();  // Its address changes.
    if (fault == 19) player.asleep_until_us = sim_->now_us() + rng_.between(100, 4000) * ms;
  }

  kit::Rng rng_;
  Market market_;
  Drill drill_;
  Totals stock_;
  SoakCounts counts_;
  std::optional<Netsim> sim_;
};

}  // namespace actionnet::testing
