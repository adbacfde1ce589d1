#pragma once

// How a match went for its clients, as `netsim` and `bot` print it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/net/client.hpp"
#include "actionnet/transport/transport.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

/// Unless `--least-on-time` says otherwise, a match is playable only if each client has this share
/// of its inputs on time, and is on time again so soon after an incident.
inline constexpr double playable_share = 0.9;
inline constexpr int64_t slowest_recovery_us = 5 * int64_t{second_us};

/// Sums over the clients.
struct MatchStats {
  int64_t clients = 0;
  int64_t joined = 0;                       ///< That reached the stage `playing`.
  int64_t dropped = 0;                      ///< Of those, that lost their server or their seat.
  std::map<std::string, int64_t> failures;  ///< What they were told, and how many.
  std::vector<int32_t> handshakes_us;
  int64_t rtt_us = 0;  ///< Of those that joined, at the end.
  int64_t jumps = 0;   ///< Beside the one into the match.

  bool can_predict = false;
  int64_t rounds = 0;        ///< That began.
  int64_t returns = 0;       ///< To a seat, with a token.
  int64_t never_played = 0;  ///< Clients that joined, and never had a player in the match.

  int64_t ticks = 0;
  int64_t on_time = 0;
  std::optional<double> least_on_time;  ///< The share of all that passes, if one was given.
  /// The lowest share of any client, apart from incidents and the recovery from them.
  double worst_on_time = 1;
  double lead_ticks = 0;
  int64_t leads = 0;
  /// The longest that a client took, after a blackout, a stall or a new round trip, to begin half a
  /// second with no late input.
  std::optional<int64_t> recovery_us;
  int64_t unrecovered = 0;  ///< Clients that had not done so by the end.

  Traffic traffic;
  int64_t connected_us = 0;
  /// How long packets would wait on simulated links that have a rate, summed over the samples.
  int64_t queue_us = 0;
  int64_t queue_samples = 0;
  int32_t longest_input_delay = 0;  ///< In ticks, at the end of the run.

  bool predicts = true;  ///< Guests do not, and so cannot tell the rest.
  int64_t rollbacks = 0;
  int64_t resimulated_ticks = 0;
  int64_t checked_ticks = 0;  ///< By the clients' own rules.
  int64_t desyncs = 0;
  int64_t corrupted = 0;  ///< On purpose, or meant to be.
  int64_t healed = 0;
  std::vector<std::string> reports;       ///< Their paths.
  std::vector<std::string> other_faults;  ///< Of the whole run, each as a phrase.

  /// All that a client can say of itself, but for `ticks` to `leads`, `desyncs` and `healed`. One
  /// that has come back is given the handshake that it first joined by.
  void add(const ClientSession& client, const Traffic& its_traffic, int64_t its_connected_us,
           std::optional<int32_t> first_handshake_us);
  void add(const PredictionStats& prediction);
  /// After `add`. `lost_seats` is how often it came back and found its seat gone.
  void add_seat(const ClientSession& client, bool has_played, int64_t lost_seats);

  /// What keeps it from passing, each as a phrase.
  std::vector<std::string> faults() const;
  /// Everyone joined, played and stayed, enough was on time, and the only desyncs were caused on
  /// purpose, noticed and healed.
  bool passed() const { return faults().empty(); }
};

Json figures_as_json(const MatchStats& match_stats);

/// A label and a phrase each.
std::vector<std::pair<std::string, std::string>> rows_of(const MatchStats& match_stats);
std::string conclusion_of(const MatchStats& match_stats);
std::string figures_as_text(const MatchStats& match_stats);

/// The phrase for a client that had only that share of its inputs on time.
std::string unplayable(double share);

/// Dividing by 0 gives 0.
constexpr double ratio(auto part, auto whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// "3:07"
std::string minutes_and_seconds(int64_t duration_us);

}  // namespace actionnet::kit
