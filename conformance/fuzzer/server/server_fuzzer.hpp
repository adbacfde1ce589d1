#pragma once

#include <deque>
#include <functional>
#include <list>

#include "fuzzer/server/fuzz_client.hpp"

namespace actionnet::kit {

struct ServerFuzzPlan {
  uint64_t seed = 0;
  int32_t packets_per_s = 500;  ///< Beside those of the handshakes.
  int32_t connections = 8;      ///< At once.
  /// If there are any, they are sent again in place of fresh ones.
  std::deque<FuzzSession> saved;
};

struct ServerFuzzCounts {
  int64_t connections = 0;
  int64_t turned_away = 0;
  std::array<std::array<int64_t, names_of(PacketFault{}).size()>, names_of(PeerStage{}).size()>
      packets{};

  int64_t all_packets() const;
};

/// Keeps several fuzz clients at a server. It has no socket and no clock of its own.
class ServerFuzzer {
 public:
  using Connect = std::function<std::unique_ptr<Transport>()>;
  /// How long it remembers a connection that has ended.
  static constexpr int64_t memory_us = 15 * int64_t{second_us};

  ServerFuzzer(ServerFuzzPlan plan, packets::Refusal game, Connect connect);

  /// The time counts from 0.
  void update(int64_t elapsed_us);
  /// It has sent all that was saved.
  bool is_spent() const { return is_resending_ && plan_.saved.empty() && active_.empty(); }
  void withdraw();

  const ServerFuzzCounts& counts() const { return counts_; }
  std::vector<FuzzSession> latest() const;

 private:
  struct Active {
    FuzzClient fuzz_client;
    Rng rng;
    FuzzSession sent;
    std::optional<FuzzSession> saved;
    size_t wanted = 0;  // Packets in all.
    std::optional<int64_t> arrived_us;
    int64_t last_us = 0;  // Of its last packet.
  };

  void open_next(int64_t elapsed_us);
  void send_some(Active& active, int64_t elapsed_us);
  std::optional<BadPacket> next_packet(Active& active, int32_t after_us);
  static bool is_done(const Active& active, int64_t elapsed_us);
  void retire(Active& active, int64_t elapsed_us);

  ServerFuzzPlan plan_;
  packets::Refusal game_;
  Connect connect_;
  bool is_resending_;
  int64_t first_saved_us_;
  Rng rng_;
  std::list<Active> active_;
  std::deque<std::pair<int64_t, FuzzSession>> ended_;  // With when.
  std::vector<Bytes> earlier_;
  int64_t next_opening_us_ = 0;
  int64_t next_packet_us_ = 0;
  ServerFuzzCounts counts_;
};

}  // namespace actionnet::kit
