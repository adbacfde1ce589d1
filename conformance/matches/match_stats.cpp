#include "matches/match_stats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"

namespace actionnet::kit {
namespace {

double per_second(int64_t count, const MatchStats& match_stats) {
  return ratio(count, match_stats.connected_us) * second_us;
}

// Of the handshakes, from the quickest at 0 to the slowest at 100.
double handshake_seconds(const MatchStats& match_stats, size_t percentile) {
  std::vector<int32_t> sorted = match_stats.handshakes_us;
  if (sorted.empty()) return 0;
  std::sort(sorted.begin(), sorted.end());
  return ratio(sorted[std::min(sorted.size() * percentile / 100, sorted.size() - 1)], second_us);
}

double to_places(double value, int places) {
  const double scale = std::pow(10, places);
  return std::round(value * scale) / scale;
}

// Empty if the inputs were punctual enough.
std::string lateness_of(const MatchStats& match_stats) {
  if (match_stats.ticks == 0) return "no input was counted, since the match was too short";
  if (match_stats.least_on_time) {
    return ratio(match_stats.on_time, match_stats.ticks) >= *match_stats.least_on_time
               ? ""
               : fmt::format("under {:g}% of the inputs on time", 100 * *match_stats.least_on_time);
  }
  if (match_stats.unrecovered > 0) {
    return count_of(match_stats.unrecovered, "client") +
           " never recovered from an incident; if that was near the end, add to --seconds";
  }
  if (match_stats.recovery_us > slowest_recovery_us) {
    return fmt::format("a client took over {} s to recover", slowest_recovery_us / second_us);
  }
  return match_stats.worst_on_time >= playable_share ? "" : unplayable(match_stats.worst_on_time);
}

std::string desyncs_phrase(const MatchStats& match_stats) {
  if (!match_stats.predicts) return "not checked, without the game's rules";
  if (match_stats.corrupted + match_stats.desyncs + match_stats.healed == 0) {
    return match_stats.checked_ticks > 0
               ? "none"
               : "none; but the rules were not compared, since the server sent no frames";
  }
  return fmt::format("{}, and {} healed{}", match_stats.desyncs, match_stats.healed,
                     match_stats.corrupted > 0
                         ? fmt::format("; {} caused on purpose", match_stats.corrupted)
                         : "");
}

double mean_queue_ms(const MatchStats& match_stats) {
  return ratio(match_stats.queue_us, match_stats.queue_samples) / millisecond_us;
}

}  // namespace

void MatchStats::add(const ClientSession& client, const Traffic& its_traffic,
                     int64_t its_connected_us, std::optional<int32_t> first_handshake_us) {
  const SessionStats stats = client.stats();
  const std::optional<Ending>& ending = client.ending();
  ++clients;
  if (!stats.handshake_us) {
    ++failures[ending ? ending->message
                      : fmt::format("The time was up in the stage \"{}\" of the handshake.",
                                    name_of(client.stage()))];
    return;
  }
  if (ending && !(ending->reason == Reason::closed && ending->is_servers_word)) {
    ++dropped;
    ++failures[ending->message];
  }
  ++joined;
  handshakes_us.push_back(first_handshake_us.value_or(*stats.handshake_us));
  rtt_us += stats.line.rtt_us;
  jumps += std::max<int64_t>(stats.jumps - 1, 0);
  traffic += its_traffic;
  connected_us += its_connected_us;
}

void MatchStats::add(const PredictionStats& prediction) {
  rollbacks += prediction.rollbacks;
  resimulated_ticks += prediction.resimulated_ticks;
  checked_ticks += prediction.checked_ticks;
}

void MatchStats::add_seat(const ClientSession& client, bool has_played, int64_t lost_seats) {
  if (!client.stats().handshake_us) return;
  never_played += has_played ? 0 : 1;
  if (lost_seats == 0 || client.ending()) return;
  ++dropped;
  ++failures["It was cut off, and its seat was gone when it came back."];
}

std::vector<std::string> MatchStats::faults() const {
  std::vector<std::string> found = other_faults;
  const auto count = [&](int64_t number, const char* noun, const char* what) {
    if (number > 0) found.push_back(count_of(number, noun) + what);
  };
  count(clients - joined, "client", " did not join");
  count(dropped, "client", " dropped");
  count(never_played, "client", " never played, since no round began for them");
  count(desyncs - corrupted, "desync", "");
  count(corrupted - desyncs, "corruption", " not noticed");
  count(desyncs - healed, "desync", " not healed");
  if (joined == 0) return found;
  if (const std::string lateness = lateness_of(*this); !lateness.empty()) found.push_back(lateness);
  return found;
}

Json figures_as_json(const MatchStats& match_stats) {
  Json json{
      {"passed", match_stats.passed()},
      {"clients", match_stats.clients},
      {"joined", match_stats.joined},
      {"dropped", match_stats.dropped},
      {"inputs_on_time", ratio(match_stats.on_time, match_stats.ticks)},
      {"lead_ticks", to_places(ratio(match_stats.lead_ticks, match_stats.leads), 3)},
      {"desyncs", match_stats.desyncs},
      {"down_bytes_per_s",
       std::llround(per_second(match_stats.traffic.received_bytes, match_stats))},
      {"up_bytes_per_s", std::llround(per_second(match_stats.traffic.sent_bytes, match_stats))},
      {"inputs", match_stats.ticks},
      {"median_handshake_s", handshake_seconds(match_stats, 50)},
      {"slowest_handshake_s", handshake_seconds(match_stats, 100)},
      {"rtt_ms", to_places(ratio(match_stats.rtt_us, match_stats.joined) / millisecond_us, 1)},
      {"jumps", match_stats.jumps},
      {"predicts", match_stats.predicts},
      {"rollbacks_per_s", to_places(per_second(match_stats.rollbacks, match_stats), 2)},
      {"rollback_ticks", to_places(ratio(match_stats.resimulated_ticks, match_stats.rollbacks), 2)},
      {"corrupted", match_stats.corrupted},
      {"healed", match_stats.healed},
      {"checked_ticks", match_stats.checked_ticks},
      {"conclusion", conclusion_of(match_stats)},
      {"reports", match_stats.reports},
      {"failures", Json::array()}};
  if (match_stats.can_predict) {
    json.update({{"rounds", match_stats.rounds}, {"returns", match_stats.returns}});
  }
  if (match_stats.queue_samples > 0) json["queue_ms"] = to_places(mean_queue_ms(match_stats), 1);
  if (match_stats.unrecovered > 0) {
    json["unrecovered"] = match_stats.unrecovered;
  } else if (match_stats.recovery_us) {
    json["recovery_s"] = ratio(*match_stats.recovery_us, second_us);
  }
  for (const auto& [message, count] : match_stats.failures) {
    json["failures"].push_back({{"clients", count}, {"message", printable(message, 600)}});
  }
  return json;
}

std::vector<std::pair<std::string, std::string>> rows_of(const MatchStats& match_stats) {
  std::vector<std::pair<std::string, std::string>> rows{
      {"joined", fmt::format("{} of {}", match_stats.joined, match_stats.clients)}};
  const auto row = [&](const char* label, std::string text) {
    rows.emplace_back(label, std::move(text));
  };
  if (match_stats.joined > 0) {
    row("handshake",
        fmt::format("{:.2f} s at the median, {:.2f} s at the slowest",
                    handshake_seconds(match_stats, 50), handshake_seconds(match_stats, 100)));
    row("dropped", match_stats.dropped == 0 ? "none" : std::to_string(match_stats.dropped));
    if (match_stats.can_predict) {
      row("room", fmt::format("{} begun, and {} to a seat", count_of(match_stats.rounds, "round"),
                              count_of(match_stats.returns, "return")));
    }
    row("RTT", fmt::format("{:.0f} ms at the end",
                           ratio(match_stats.rtt_us, match_stats.joined) / millisecond_us));
    // Rounded down, so that 100% means all.
    row("on time",
        fmt::format("{:.2f}% of {}",
                    std::floor(ratio(10'000 * match_stats.on_time, match_stats.ticks)) / 100,
                    count_of(match_stats.ticks, "input")));
    row("lead", fmt::format("{:.2f} ticks beyond half the RTT, with {}",
                            ratio(match_stats.lead_ticks, match_stats.leads),
                            count_of(match_stats.jumps, "jump")));
    if (match_stats.unrecovered > 0) {
      row("recovery", fmt::format("none for {}", count_of(match_stats.unrecovered, "client")));
    } else if (match_stats.recovery_us) {
      row("recovery", fmt::format("on time again {:.2f} s after an incident, at the slowest",
                                  ratio(*match_stats.recovery_us, second_us)));
    }
    if (match_stats.predicts) {
      row("rollbacks", fmt::format("{:.1f} a second, {:.1f} ticks deep",
                                   per_second(match_stats.rollbacks, match_stats),
                                   ratio(match_stats.resimulated_ticks, match_stats.rollbacks)));
    }
    row("bandwidth", fmt::format("{:.2f} kB/s down and {:.2f} kB/s up, for each client",
                                 per_second(match_stats.traffic.received_bytes, match_stats) / 1000,
                                 per_second(match_stats.traffic.sent_bytes, match_stats) / 1000));
    if (match_stats.longest_input_delay > 0) {
      row("delay",
          "inputs wait up to " + count_of(match_stats.longest_input_delay, "tick") + " at the end");
    }
    if (match_stats.queue_samples > 0) {
      row("queue", fmt::format("packets wait {:.0f} ms on average", mean_queue_ms(match_stats)));
    }
    row("desyncs", desyncs_phrase(match_stats));
  }
  for (const std::string& path : match_stats.reports) {
    row("report", "actionnet diff " + printable(shell_quoted(path)));
  }
  for (const auto& [message, count] : match_stats.failures) {
    row("failure", count_of(count, "client") + ": " + printable(message, 600));
  }
  return rows;
}

std::string conclusion_of(const MatchStats& match_stats) {
  if (match_stats.passed() && match_stats.returns > 0) {
    return fmt::format("Everyone joined, all who were cut off came back, and {}.",
                       match_stats.desyncs > 0 ? "the damage was healed" : "nothing desynced");
  }
  if (match_stats.passed()) {
    return !match_stats.predicts ? "Everyone joined, and nobody was dropped."
           : match_stats.desyncs > 0
               ? "Everyone joined, nobody was dropped, and the damage was healed."
               : "Everyone joined, nobody was dropped, and nothing desynced.";
  }
  return fmt::format("Failed: {}.", fmt::join(match_stats.faults(), "; "));
}

std::string figures_as_text(const MatchStats& match_stats) {
  std::string out;
  for (const auto& [label, text] : rows_of(match_stats)) {
    out += fmt::format("  {:<11}{}\n", label, text);
  }
  return out + "\n" + conclusion_of(match_stats) + "\n";
}

std::string unplayable(double share) {
  return fmt::format(
      "unplayable, with {:g}% of a client's inputs on time; {:g}% passes, unless --least-on-time "
      "is given",
      std::floor(1000 * share) / 10, 100 * playable_share);
}

std::string minutes_and_seconds(int64_t duration_us) {
  const int64_t seconds = duration_us / second_us;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace actionnet::kit
