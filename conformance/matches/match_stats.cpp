#include "matches/match_stats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"

namespace actionnet::kit {
namespace {

double per_second(int64_t count, const MatchStats& figures) {
  return ratio(count, figures.connected_us) * second_us;
}

// Of the handshakes, from the quickest at 0 to the slowest at 100.
double handshake_seconds(const MatchStats& figures, size_t percentile) {
  std::vector<int32_t> sorted = figures.handshakes_us;
  if (sorted.empty()) return 0;
  std::sort(sorted.begin(), sorted.end());
  return ratio(sorted[std::min(sorted.size() * percentile / 100, sorted.size() - 1)], second_us);
}

double to_places(double value, int places) {
  const double scale = std::pow(10, places);
  return std::round(value * scale) / scale;
}

// Empty if the inputs were punctual enough.
std::string lateness_of(const MatchStats& figures) {
  if (figures.ticks == 0) return "no input was counted, since the match was too short";
  if (figures.least_on_time) {
    return ratio(figures.on_time, figures.ticks) >= *figures.least_on_time
               ? ""
               : fmt::format("under {:g}% of the inputs on time", 100 * *figures.least_on_time);
  }
  if (figures.unrecovered > 0) {
    return count_of(figures.unrecovered, "client") +
           " never recovered from an incident; if that was near the end, add to --seconds";
  }
  if (figures.recovery_us > slowest_recovery_us) {
    return fmt::format("a client took over {} s to recover", slowest_recovery_us / second_us);
  }
  return figures.worst_on_time >= playable_share ? "" : unplayable(figures.worst_on_time);
}

std::string desyncs_phrase(const MatchStats& figures) {
  if (!figures.predicts) return "not checked, without the game's rules";
  if (figures.corrupted + figures.desyncs + figures.healed == 0) {
    return figures.checked_ticks > 0
               ? "none"
               : "none; but the rules were not compared, since the server sent no frames";
  }
  return fmt::format(
      "{}, and {} healed{}", figures.desyncs, figures.healed,
      figures.corrupted > 0 ? fmt::format("; {} caused on purpose", figures.corrupted) : "");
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

Json figures_as_json(const MatchStats& figures) {
  Json json{{"passed", figures.passed()},
            {"clients", figures.clients},
            {"joined", figures.joined},
            {"dropped", figures.dropped},
            {"inputs_on_time", ratio(figures.on_time, figures.ticks)},
            {"lead_ticks", to_places(ratio(figures.lead_ticks, figures.leads), 3)},
            {"desyncs", figures.desyncs},
            {"down_bytes_per_s", std::llround(per_second(figures.traffic.received_bytes, figures))},
            {"up_bytes_per_s", std::llround(per_second(figures.traffic.sent_bytes, figures))},
            {"inputs", figures.ticks},
            {"median_handshake_s", handshake_seconds(figures, 50)},
            {"slowest_handshake_s", handshake_seconds(figures, 100)},
            {"rtt_ms", to_places(ratio(figures.rtt_us, figures.joined) / millisecond_us, 1)},
            {"jumps", figures.jumps},
            {"predicts", figures.predicts},
            {"rollbacks_per_s", to_places(per_second(figures.rollbacks, figures), 2)},
            {"rollback_ticks", to_places(ratio(figures.resimulated_ticks, figures.rollbacks), 2)},
            {"corrupted", figures.corrupted},
            {"healed", figures.healed},
            {"checked_ticks", figures.checked_ticks},
            {"conclusion", conclusion_of(figures)},
            {"reports", figures.reports},
            {"failures", Json::array()}};
  if (figures.can_predict) json.update({{"rounds", figures.rounds}, {"returns", figures.returns}});
  if (figures.unrecovered > 0) {
    json["unrecovered"] = figures.unrecovered;
  } else if (figures.recovery_us) {
    json["recovery_s"] = ratio(*figures.recovery_us, second_us);
  }
  for (const auto& [message, count] : figures.failures) {
    json["failures"].push_back({{"clients", count}, {"message", printable(message, 600)}});
  }
  return json;
}

std::vector<std::pair<std::string, std::string>> rows_of(const MatchStats& figures) {
  std::vector<std::pair<std::string, std::string>> rows{
      {"joined", fmt::format("{} of {}", figures.joined, figures.clients)}};
  const auto row = [&](const char* label, std::string text) {
    rows.emplace_back(label, std::move(text));
  };
  if (figures.joined > 0) {
    row("handshake", fmt::format("{:.2f} s at the median, {:.2f} s at the slowest",
                                 handshake_seconds(figures, 50), handshake_seconds(figures, 100)));
    row("dropped", figures.dropped == 0 ? "none" : std::to_string(figures.dropped));
    if (figures.can_predict) {
      row("room", fmt::format("{} begun, and {} to a seat", count_of(figures.rounds, "round"),
                              count_of(figures.returns, "return")));
    }
    row("RTT", fmt::format("{:.0f} ms at the end",
                           ratio(figures.rtt_us, figures.joined) / millisecond_us));
    // Rounded down, so that 100% means all.
    row("on time", fmt::format("{:.2f}% of {}",
                               std::floor(ratio(10'000 * figures.on_time, figures.ticks)) / 100,
                               count_of(figures.ticks, "input")));
    row("lead",
        fmt::format("{:.2f} ticks beyond half the RTT, with {}",
                    ratio(figures.lead_ticks, figures.leads), count_of(figures.jumps, "jump")));
    if (figures.unrecovered > 0) {
      row("recovery", fmt::format("none for {}", count_of(figures.unrecovered, "client")));
    } else if (figures.recovery_us) {
      row("recovery", fmt::format("on time again {:.2f} s after an incident, at the slowest",
                                  ratio(*figures.recovery_us, second_us)));
    }
    if (figures.predicts) {
      row("rollbacks",
          fmt::format("{:.1f} a second, {:.1f} ticks deep", per_second(figures.rollbacks, figures),
                      ratio(figures.resimulated_ticks, figures.rollbacks)));
    }
    row("bandwidth", fmt::format("{:.2f} kB/s down and {:.2f} kB/s up, for each client",
                                 per_second(figures.traffic.received_bytes, figures) / 1000,
                                 per_second(figures.traffic.sent_bytes, figures) / 1000));
    row("desyncs", desyncs_phrase(figures));
  }
  for (const std::string& path : figures.reports) {
    row("report", "actionnet diff " + printable(shell_quoted(path)));
  }
  for (const auto& [message, count] : figures.failures) {
    row("failure", count_of(count, "client") + ": " + printable(message, 600));
  }
  return rows;
}

std::string conclusion_of(const MatchStats& figures) {
  if (figures.passed() && figures.returns > 0) {
    return fmt::format("Everyone joined, all who were cut off came back, and {}.",
                       figures.desyncs > 0 ? "the damage was healed" : "nothing desynced");
  }
  if (figures.passed()) {
    return !figures.predicts     ? "Everyone joined, and nobody was dropped."
           : figures.desyncs > 0 ? "Everyone joined, nobody was dropped, and the damage was healed."
                                 : "Everyone joined, nobody was dropped, and nothing desynced.";
  }
  return fmt::format("Failed: {}.", fmt::join(figures.faults(), "; "));
}

std::string figures_as_text(const MatchStats& figures) {
  std::string out;
  for (const auto& [label, text] : rows_of(figures)) {
    out += fmt::format("  {:<11}{}\n", label, text);
  }
  return out + "\n" + conclusion_of(figures) + "\n";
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
