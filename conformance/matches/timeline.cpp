#include "matches/timeline.hpp"

#include <algorithm>
#include <utility>

namespace actionnet::kit {

void Spread::add(double value) {
  least = count == 0 ? value : std::min(least, value);
  most = count == 0 ? value : std::max(most, value);
  sum += value;
  ++count;
}

void Timeline::observe(const Netsim& sim, int32_t tick_rate) {
  const double seconds =
      ratio(sim.now_us() - (readings.empty() ? 0 : readings.back().at_us), second_us);
  Reading& reading = readings.emplace_back(Reading{sim.now_us()});
  before_.resize(sim.players().size());
  for (size_t i = 0; i < before_.size(); ++i) {
    const Netsim::Player& player = sim.players()[i];
    if (player.client->ending()) continue;
    const Counters now{player.counts, player.prediction_stats(), player.transport.traffic};
    const Counters before = std::exchange(before_[i], now);
    const NetsimCounts counts = now.counts - before.counts;
    const SessionStats stats = player.client->stats();
    const int64_t rollbacks = now.prediction.rollbacks - before.prediction.rollbacks;

    reading.link_rtt_ms.add(ratio(player.transport.up.conditions.rtt_us, millisecond_us));
    reading.queue_ms.add(ratio(player.queue_us(sim.now_us()), millisecond_us));
    reading.down_kb_per_s.add(
        ratio(now.traffic.received_bytes - before.traffic.received_bytes, 1000 * seconds));
    reading.up_kb_per_s.add(
        ratio(now.traffic.sent_bytes - before.traffic.sent_bytes, 1000 * seconds));
    if (player.client->stage() > Stage::measuring) {
      reading.rtt_ms.add(ratio(stats.line.rtt_us, millisecond_us));
    }
    if (counts.ticks == 0) continue;
    reading.late_percent.add(100 * ratio(counts.ticks - counts.on_time, counts.ticks));
    reading.wanted_lead_ticks.add(ratio(stats.margin_milliticks, 1000));
    reading.rollbacks_per_s.add(ratio(rollbacks, seconds));
    if (counts.leads > 0) {
      reading.lead_ticks.add(ratio(counts.lead_us, counts.leads) * tick_rate / second_us);
    }
    if (rollbacks > 0) {
      reading.rollback_ticks.add(
          ratio(now.prediction.resimulated_ticks - before.prediction.resimulated_ticks, rollbacks));
    }
  }
}

}  // namespace actionnet::kit
