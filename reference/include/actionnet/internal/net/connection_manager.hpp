#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "actionnet/internal/net/endpoint.hpp"

namespace actionnet {

/// [net.stages], [net.ending] A client's handshake, and the end of its connection.
class ClientConnectionManager {
 public:
  /// The line must outlive this. `game` is its name, for messages.
  ClientConnectionManager(Endpoint& endpoint, std::string game, uint32_t schema_hash)
      : endpoint_(&endpoint), game_(std::move(game)), schema_hash_(schema_hash) {}

  /// Before the first update.
  void offer(uint32_t feature) { features_ |= feature; }
  /// The same, for a feature that has packets of its own. If the server has it too, `ask_for_seat`
  /// takes the place of a spawn.
  void offer(uint32_t feature, std::function<void(uint32_t challenge)> ask_for_seat) {
    offer(seating_feature_ = feature);
    ask_for_seat_ = std::move(ask_for_seat);
  }
  /// The server has that one too.
  bool has_feature() const { return welcome_ && (welcome_->features & seating_feature_) != 0; }

  Stage stage() const { return stage_; }
  const std::optional<packets::Welcome>& welcome() const { return welcome_; }
  std::optional<Seat> seat() const { return seat_; }
  const std::optional<Ending>& ending() const { return ending_; }

  void take(const packets::Welcome& welcome);
  void take(const packets::Refusal& refusal);
  void take(const packets::Spawned& spawned);
  void take(const packets::Goodbye& goodbye);
  /// One that matches.
  void note_pong(const packets::Pong& pong);
  void note_new_fragment(Time now);

  /// Goes through as many stages as it can, applies the deadlines, and sends what the stage does.
  void update(Time now, bool has_state);

  /// Ends it, and tells the server.
  void end(Reason reason, std::string message);

 private:
  bool is_stage_done(bool has_state) const;
  void apply_deadlines(Time now);
  void send_requests(Time now);
  void settle(Ending ending);

  Endpoint* endpoint_;
  std::string game_;
  uint32_t schema_hash_;
  uint32_t features_ = 0;
  uint32_t seating_feature_ = 0;
  std::function<void(uint32_t)> ask_for_seat_;
  Stage stage_ = Stage::greeting;
  std::optional<Time> since_;  // The stage's start; nothing before the first update.
  std::optional<packets::Welcome> welcome_;
  std::optional<Seat> seat_;
  std::optional<Ending> ending_;
  int32_t pongs_ = 0;
  bool is_ahead_ = false;
  ResendTimer requests_;
};

}  // namespace actionnet
