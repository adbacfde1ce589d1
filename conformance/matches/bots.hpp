#pragma once

// What `bot` runs.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "actionnet/rooms/room_client.hpp"
#include "io/awake_timer.hpp"
#include "matches/destination.hpp"
#include "matches/match_stats.hpp"
#include "matches/report_folder.hpp"

namespace actionnet::kit {

/// Says hello with no game, and so learns the server's from its refusal. Throws PortError if
/// it has not by the time that `is_over`, or by the handshake's deadline.
packets::Refusal ask_for_game(const Destination& server, const std::function<bool()>& is_over);

/// Clients of one server in one thread, each with a socket of its own.
class Bots {
 public:
  /// So long without news of a tick, and the server has died or stalled.
  static constexpr int64_t stall_us = 3 * int64_t{second_us};

  explicit Bots(Destination server) : server_(std::move(server)) {}

  /// The game and the folder must outlive this. In a room it has that identity, or with 0 any, and
  /// tries once to come back each time that it is cut off.
  void add_player(const Game& game, uint64_t seed, Identity identity, ReportFolder& reports);
  /// It presses buttons at random.
  void add_ruleless(const packets::Refusal& game, uint64_t seed);

  /// Waits until something comes or is due, and updates each.
  void pump_all();
  bool have_all_ended() const;
  /// Throws PortError unless one of them has heard from the server's game by the time that
  /// `is_over`.
  void check_reached(const std::function<bool()>& is_over);
  /// Goes on until each has heard of one more tick, or has waited as long as a stall. Otherwise a
  /// server that had just died would pass.
  void wait_for_a_sign_of_life();
  bool has_server_stalled() const { return longest_silence_us_ >= stall_us; }
  bool has_server_closed() const;
  /// Empty if the server ran at least that share of the ticks that were due.
  std::string slowness(double least_share) const;
  /// Empty unless this process was suspended for so long that the server cannot be judged.
  std::string suspension() const;
  MatchStats match_stats() const;
  /// Each says goodbye.
  void leave();

 private:
  struct Visitor {
    EnetTransport transport;
    std::unique_ptr<ClientSession> session;
    const ActionNetClient* player = nullptr;              // The same, unless it is a guest.
    const RoomClient* member = nullptr;                   // The same, in a room.
    std::function<void(Visitor&, const Profile&)> begin;  // Sets those three.
    int32_t tick_rate = 0;
    std::optional<int32_t> first_handshake_us;
    MatchStats earlier;  // The counts of the connections that it has replaced.
    bool is_returning = false;
    bool has_played = false;
    int64_t lost_seats = 0;
    std::optional<int64_t> last_tick_us;  // When it last heard that the server had run one.
    int64_t connected_us = 0;
    int64_t counted_ticks = 0;
    double lead_ticks = 0;  // Summed over those.
    // Since the first news of a tick: how many the server has run, and how many were due.
    int64_t run_ticks = 0;
    std::optional<double> due_ticks;
  };

  Visitor& add(int32_t tick_rate);
  bool has_heard() const;
  static void add_counts(const Visitor& visitor, MatchStats& match_stats);
  void note_progress(Visitor& visitor, int64_t new_ticks);
  void come_back(Visitor& visitor);
  void note_round(const Round& round);

  Destination server_;
  int64_t began_ns_ = 0;
  AwakeTimer timer_;
  int64_t longest_silence_us_ = 0;  // With no news of a tick, for any of them.
  std::set<uint32_t> rounds_;       // Their ticks.
  std::vector<Visitor> visitors_;
};

}  // namespace actionnet::kit
