#pragma once

// A real server and real clients on virtual time, with an fuzz client between them.

#include <array>
#include <deque>
#include <map>
#include <memory>

#include "actionnet/net/server.hpp"
#include "actionnet/rooms/room_client.hpp"
#include "actionnet/transport/simulated_link.hpp"
#include "fuzzer/random/random_packets.hpp"
#include "targets/moves.hpp"

namespace actionnet::kit::targets {

/// Whom the fuzz client speaks to. Against a server, the first player is left alone as a witness.
/// Against a client, it is the first player's server that lies.
enum class FuzzedSide : uint8_t { server, client };

class FuzzedMatch {
 public:
  /// With `drops_rejects`, what the victim would pass over never reaches it.
  FuzzedMatch(const Opening& opening, FuzzedSide fuzzed_side, bool drops_rejects);

  void play(const Move& move);
  /// The witness has come through, unless the operator or the clock ended its connection.
  void expect_witness_unharmed() const;

  /// The hash of every packet that either side has sent.
  uint32_t transcript() const { return transcript_; }
  bool has_had_rejects() const { return has_had_rejects_; }

 private:
  struct Player {
    PeerId peer{};
    ServerFacts server_facts;
    std::unique_ptr<ClientSession> session;
    ActionNetClient* client = nullptr;  // The same, like the next, if it is one.
    RoomClient* member = nullptr;
    SimulatedLink up{{}, 1};
    SimulatedLink down{{}, 2};
    bool is_known = false;  // To the server.
    uint32_t stream_offset = 0;
    std::deque<Bytes> delivered;  // To the victim, the latest first.
    std::optional<Move> tampering;
  };

  // table.cpp
  Time now() const { return time_from_us(raw(origin_) + now_us_); }
  bool is_witness(const Player& player) const;
  bool is_intruders(const Player& player, FuzzedSide receiver) const;
  void wait(int32_t updates, int64_t pause_ms);
  void update();
  void carry(Player& player, FuzzedSide receiver);
  void deliver(Player& player, FuzzedSide receiver, const Bytes& bytes);
  bool would_be_rejected(const Player& player, FuzzedSide receiver, const Bytes& bytes) const;
  void send_servers_packets();
  void overhear(Player& player, FuzzedSide sender, std::span<const uint8_t> bytes);

  // table_moves.cpp
  void inject(Player& player, const Move& move);
  void connect(Player& player, uint8_t sort);
  void leave(Player& player, bool says_goodbye);
  void request(Player& player, Rng& rng);
  void operate(const Move& move);

  const Game& game_;
  FuzzedSide fuzzed_side_;
  bool drops_rejects_;
  Time origin_;
  int64_t now_us_ = 0;
  int32_t updates_left_ = 200;
  uint64_t secrets_ = 0;
  uint32_t last_peer_ = 1;
  std::map<uint32_t, uint32_t> hashes_;  // The server's, by tick.
  std::unique_ptr<ActionNetServer> server_;
  std::array<Player, 4> players_;
  bool may_witness_end_ = false;
  bool has_had_rejects_ = false;
  bool is_paced_ = false;
  uint32_t transcript_ = 0;
};

}  // namespace actionnet::kit::targets
