#pragma once

// What `bot` runs.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "actionnet/net/client.hpp"
#include "actionnet/transport/enet_transport.hpp"
#include "matches/figures.hpp"
#include "matches/report_folder.hpp"

namespace actionnet::kit {

/// Says hello with no game, and so learns the server's from its refusal. It gives up when
/// `is_over`, or at the handshake's deadline.
std::optional<packets::Refusal> ask_for_game(const Address& server,
                                             const std::function<bool()>& is_over);

/// Clients of one server in one thread, each with a socket of its own.
class Bots {
 public:
  explicit Bots(const Address& server) : server_(server) {}

  /// The game and the folder must outlive this.
  void add_player(const Game& game, uint64_t seed, ReportFolder& reports);
  /// It presses buttons at random.
  void add_guest(const packets::Refusal& game, uint64_t seed);

  /// Waits until something comes or is due, and updates each.
  void pump_all();
  bool have_all_ended() const;
  bool have_heard_the_server() const;
  Figures figures() const;
  /// Each says goodbye.
  void leave();

 private:
  struct Member {
    EnetTransport transport;
    std::unique_ptr<ClientSession> session;
    const ActionNetClient* player = nullptr;  // The same, unless it is a guest.
    int32_t tick_rate = 0;
    int64_t connected_us = 0;
    int64_t counted_ticks = 0;
    double lead_ticks = 0;  // Summed over those.
  };

  void add(std::unique_ptr<ClientSession> session, const ActionNetClient* player,
           int32_t tick_rate);

  Address server_;
  int64_t began_ns_ = 0;
  std::vector<Member> members_;
};

}  // namespace actionnet::kit
