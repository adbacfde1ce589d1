#include "matches/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "actionnet/internal/net/fault_injection.hpp"
#include "io/text.hpp"
#include "matches/recovery_watch.hpp"

namespace actionnet::kit {
namespace {

// Something that every snapshot carries over from its baseline, and that no rule is likely to set.
void damage_state(State& state) {
  for (Body& body : state.world.awake) {
    if (body.type != BodyType::dynamic) continue;
    body.mass += body.mass > limits::least_mass ? -1 : 1;
    return;
  }
  state.world.settings.bounce_threshold ^= 1;
}

class SimulatedMatch {
 public:
  SimulatedMatch(const Game& game, const State& start, const SimulationPlan& plan, uint64_t seed,
                 ReportFolder& reports, const SimulationWatchers& watchers)
      : plan_(plan),
        watchers_(watchers),
        reports_(reports),
        healed_before_(reports.healed()),
        tick_rate_(game.schema().settings.tick_rate),
        link_(plan.link),
        sim_(game, start, seed, plan.server,
             {.on_tick = [this](const Frame& frame, const WorldManager& world) {
               note_round();
               if (!overcrowding_) overcrowding_ = world.overcrowding();
               if (watchers_.on_tick) watchers_.on_tick(frame, world);
             }}) {
    for (int32_t i = 0; i < plan.clients; ++i) {
      agenda_.emplace(i * plan.stagger_us, [this] { add_player(); });
    }
    for (const Incident& incident : plan.incidents) schedule(incident);
  }

  void run() {
    // A whole number of ticks and of snapshots at the usual rates, or the plots would beat.
    constexpr int64_t least_step_us = 200 * int64_t{millisecond_us};
    constexpr int64_t most_moments = 600;
    const int64_t step_us =
        least_step_us * div_ceil(plan_.duration_us, most_moments * least_step_us);
    while (sim_.now_us() < plan_.duration_us) {
      run_until(std::min(sim_.now_us() + step_us, plan_.duration_us));
      if (overcrowding_) throw InputError(overcrowding_->message);
      sample_queues();
      if (watchers_.timeline != nullptr) watchers_.timeline->observe(sim_, tick_rate_);
      if (watchers_.on_progress) watchers_.on_progress(sim_.now_us());
    }
  }

  const State& state() { return sim_.server().state(); }

  void add_to(MatchStats& match_stats) const {
    for (const Netsim::Player& player : sim_.players()) {
      const PredictionStats prediction = player.prediction_stats();
      match_stats.returns += player.returns;
      match_stats.add(*player.client, player.transport.traffic, sim_.now_us() - player.joined_us,
                      player.first_handshake_us);
      match_stats.add(prediction);
      match_stats.longest_input_delay =
          std::max(match_stats.longest_input_delay, player.client->stats().input_delay);
      match_stats.add_seat(*player.client, player.has_played, player.lost_seats);
      // The observer sees one before the client does, but not a snapshot that the client refuses.
      match_stats.desyncs += std::max(player.counts.desyncs, prediction.desyncs);
    }
    const NetsimCounts counts = sim_.counts();
    match_stats.ticks += counts.ticks;
    match_stats.on_time += counts.on_time;
    match_stats.lead_ticks += ratio(counts.lead_us, second_us) * tick_rate_;
    match_stats.leads += counts.leads;
    match_stats.rounds += rounds_;
    match_stats.queue_us += queue_us_;
    match_stats.queue_samples += queue_samples_;
    match_stats.can_predict = has_room_;
    match_stats.corrupted +=
        std::ranges::count(plan_.incidents, Incident::Kind::corruption, &Incident::kind);
    for (const RecoveryWatch& watch : watches_) {
      match_stats.recovery_us = std::max(match_stats.recovery_us, watch.slowest_us());
      match_stats.unrecovered += watch.is_waiting() ? 1 : 0;
      if (const NetsimCounts usual = watch.usual_tally(); usual.ticks > 0) {
        match_stats.worst_on_time =
            std::min(match_stats.worst_on_time, ratio(usual.on_time, usual.ticks));
      }
    }
  }

 private:
  void run_until(int64_t end_us) {
    while (!agenda_.empty() && agenda_.begin()->first <= end_us) {
      const auto next = agenda_.extract(agenda_.begin());
      sim_.run_for(next.key() - sim_.now_us());
      next.mapped()();
    }
    sim_.run_for(end_us - sim_.now_us());
  }

  void sample_queues() {
    if (link_.down_bytes_per_s == 0 && link_.up_bytes_per_s == 0) return;
    for (const Netsim::Player& player : sim_.players()) {
      queue_us_ += player.queue_us(sim_.now_us());
      ++queue_samples_;
    }
  }

  void note_round() {
    const Room* room = sim_.room();
    has_room_ = room != nullptr;
    if (!has_room_ || std::exchange(round_, room->round()) == room->round()) return;
    rounds_ += round_.number != 0 ? 1 : 0;
  }

  void add_player() {
    sim_.add_player({link_,
                     sim_.players().size() % 2 == 0 ? plan_.drift : -plan_.drift,
                     plan_.frame_rate > 0 ? second_us / plan_.frame_rate : 0,
                     {.input_delay = plan_.input_delay, .max_input_delay = plan_.max_input_delay}},
                    {.on_desync = [this](const DesyncReport& report) { reports_.save(report); }});
    watches_.emplace_back(sim_.players().back());
  }

  void schedule(const Incident& incident) {
    const auto [kind, at_us, amount_us] = incident;
    Mark mark{at_us, at_us};
    if (kind == Incident::Kind::blackout) {
      agenda_.emplace(at_us, [this] { count_blackouts(1); });
      agenda_.emplace(at_us + amount_us, [this] { count_blackouts(-1); });
      mark = {at_us, at_us + amount_us,
              fmt::format("a blackout of {:g} s", ratio(amount_us, second_us))};
    } else if (kind == Incident::Kind::stall) {
      agenda_.emplace(at_us, [this, duration_us = amount_us] {
        sim_.stall_links(duration_us);
        count_stalls(1);
      });
      agenda_.emplace(at_us + amount_us, [this] { count_stalls(-1); });
      mark = {at_us, at_us + amount_us,
              fmt::format("a stall of {:g} s", ratio(amount_us, second_us))};
    } else if (kind == Incident::Kind::new_rtt) {
      agenda_.emplace(at_us, [this, rtt_us = narrow(amount_us)] { set_rtt(rtt_us); });
      mark.label = fmt::format("the round trip becomes {:g} ms", ratio(amount_us, millisecond_us));
    } else {
      agenda_.emplace(at_us, [this] { corrupt_a_client(); });
      mark.label = "a client's state is corrupted";
    }
    if (watchers_.timeline != nullptr) watchers_.timeline->marks.push_back(mark);
  }

  void count_blackouts(int32_t more) {
    blackouts_ += more;
    link_.blackout = blackouts_ > 0;
    change_links();
  }

  void count_stalls(int32_t more) {
    stalls_ += more;
    change_links();
  }

  void set_rtt(int32_t rtt_us) {
    link_.rtt_us = rtt_us;
    change_links();
  }

  void change_links() {
    sim_.set_links(link_);
    for (RecoveryWatch& watch : watches_) {
      watch.note_change(sim_.now_us(), link_.blackout || stalls_ > 0);
    }
    plan_to_watch(++link_changes_);
  }

  // Until the next change of the links, which begins its own.
  void plan_to_watch(int32_t change) {
    const int64_t gap_us = std::max(second_us / 20, 2 * second_us / tick_rate_);
    agenda_.emplace(sim_.now_us() + gap_us, [this, change] {
      if (change != link_changes_) return;
      for (RecoveryWatch& watch : watches_) watch.update(sim_.now_us());
      if (std::ranges::any_of(watches_, &RecoveryWatch::is_waiting)) plan_to_watch(change);
    });
  }

  // Each in turn. It waits for one that is not yet playing, or has yet to be healed of the last.
  void corrupt_a_client() {
    ActionNetClient& client = *sim_.players()[corrupted_ % sim_.players().size()].client;
    if (client.stage() != Stage::playing || reports_.healed() < healed_before_ + corrupted_) {
      agenda_.emplace(sim_.now_us() + second_us / 10, [this] { corrupt_a_client(); });
      return;
    }
    corrupt_ghost(client, damage_state);
    ++corrupted_;
  }

  const SimulationPlan& plan_;
  const SimulationWatchers& watchers_;
  ReportFolder& reports_;
  int64_t healed_before_;
  int32_t tick_rate_;
  LinkConditions link_;
  bool has_room_ = false;
  Refusal overcrowding_;
  Round round_;
  int32_t rounds_ = 0;
  int32_t blackouts_ = 0;
  int32_t stalls_ = 0;
  int64_t queue_us_ = 0;  // Summed over `queue_samples_`.
  int64_t queue_samples_ = 0;
  int32_t corrupted_ = 0;
  int32_t link_changes_ = 0;
  std::vector<RecoveryWatch> watches_;  // One for each player.
  Netsim sim_;
  std::multimap<int64_t, std::function<void()>> agenda_;
};

std::string as_percent(int32_t probability) {
  return fmt::format("{:g}%", ratio(probability, 10'000));
}

}  // namespace

State simulate_match(const Game& game, const State& start, const SimulationPlan& plan,
                     uint64_t seed, MatchStats& match_stats, ReportFolder& reports,
                     const SimulationWatchers& watchers) {
  SimulatedMatch match(game, start, plan, seed, reports, watchers);
  match.run();
  match.add_to(match_stats);
  return match.state();
}

std::string described(const LinkConditions& link) {
  std::string text = fmt::format("{:g} ± {:g} ms and {} loss", ratio(link.rtt_us, millisecond_us),
                                 ratio(link.jitter_us, millisecond_us), as_percent(link.loss));
  if (link.burst > 1) text += fmt::format(" in bursts of {}", link.burst);
  if (link.duplication > 0) text += ", " + as_percent(link.duplication) + " duplicated";
  if (link.reordering > 0) text += ", " + as_percent(link.reordering) + " held back";
  if (link.down_bytes_per_s > 0) {
    text += fmt::format(", {:g} kB/s down", ratio(link.down_bytes_per_s, 1000));
  }
  if (link.up_bytes_per_s > 0) {
    text += fmt::format(", {:g} kB/s up", ratio(link.up_bytes_per_s, 1000));
  }
  if (link.down_bytes_per_s > 0 || link.up_bytes_per_s > 0) {
    text += fmt::format(", queues of {:g} kB", ratio(link.queue_bytes, 1000));
  }
  return text;
}

}  // namespace actionnet::kit
