#pragma once

#include <memory>
#include <optional>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/transport/transport.hpp"
#include "fuzzer/server/fuzz_session.hpp"

namespace actionnet::kit {

/// A client that shakes hands only as far as it is told to, and then sends whatever it is given.
class FuzzClient {
 public:
  FuzzClient(std::unique_ptr<Transport> transport, const packets::Refusal& game, PeerStage goal,
             bool offers_rooms);

  /// Takes what has come, and goes on with the handshake. `heard` gains some of the packets.
  void update(Time now, std::vector<Bytes>& heard);

  PeerStage peer_stage() const { return peer_stage_; }
  bool has_arrived() const { return has_arrived_; }
  /// It will never arrive, as when the server is full.
  bool is_turned_away() const { return !has_arrived_ && peer_stage_ == PeerStage::dropped; }
  SessionContext& context() { return context_; }

  void send(std::span<const uint8_t> bytes);
  void say_goodbye();

 private:
  void take(const Packet& packet);
  void take_piece(const packets::Snapshot& fragment);
  void shake_hands();

  std::unique_ptr<Transport> transport_;
  PeerStage goal_;
  bool offers_rooms_;
  SessionContext context_;
  PeerStage peer_stage_ = PeerStage::unknown;
  bool has_arrived_ = false;
  std::optional<packets::Progress> receipt_;  // For the whole snapshot.
  ResendTimer requests_;
};

}  // namespace actionnet::kit
