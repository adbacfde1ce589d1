#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "actionnet/internal/net/client_extension.hpp"
#include "actionnet/internal/net/endpoint.hpp"
#include "actionnet/internal/net/extension_list.hpp"

namespace actionnet {

/// [net.stages], [net.ending] A client's handshake, and the end of its connection.
class ClientConnectionManager {
 public:
  /// The endpoint must outlive this. `game` is its name, for messages.
  ClientConnectionManager(Endpoint& endpoint, std::string game, uint32_t schema_hash)
      : endpoint_(&endpoint), game_(std::move(game)), schema_hash_(schema_hash) {}

  // Before the first update.
  void offer(const ProtocolExtension& feature) { own_features_ |= feature.bit; }
  void add_extension(ClientExtension& extension) { extensions_.add(extension); }

  /// The extension whose packet this is, if the server has that too; and otherwise null.
  ClientExtension* owner_of(std::span<const uint8_t> bytes) const {
    return extensions_.owner_of(bytes, agreed_features());
  }
  /// Calls `visit(extension)` for each that the server has too, unless the connection has ended.
  void for_each_extension(auto visit) const {
    // [rooms.packets]
    for (ClientExtension* extension : extensions_) {
      if (!ending_ && (extension->protocol.bit & agreed_features()) != 0) visit(*extension);
    }
  }

  /// [links.policy]
  bool has_agreed(const ProtocolExtension& feature) const {
    return (agreed_features() & feature.bit) != 0;
  }

  Stage stage() const { return stage_; }
  const std::optional<packets::Welcome>& welcome() const { return welcome_; }
  std::optional<Seat> seat() const { return seat_; }
  const std::optional<Ending>& ending() const { return ending_; }
  /// The packet, if the server refused the hello.
  const std::optional<packets::Refusal>& refusal() const { return refusal_; }

  void take(const packets::Welcome& welcome);
  void take(const packets::Refusal& refusal);
  void take(const packets::Spawned& spawned);
  void take(const packets::Goodbye& goodbye);
  /// One that matches.
  void note_pong(const packets::Pong& pong);
  void note_new_fragment(Time now);
  void wait_for_transport(bool is_connecting) { is_waiting_ = is_connecting; }

  /// Goes through as many stages as it can, applies the deadlines, and sends what the stage does.
  void update(Time now, bool has_state);

  /// Ends it, and tells the server.
  void end(Reason reason, std::string message);
  /// For an ending that the transport reports.
  void end(const Ending& why) {
    end(why.reason, why.message);
    ending_->is_key_refused = why.is_key_refused;
  }

 private:
  uint32_t offered_features() const { return extensions_.bits() | own_features_; }
  // [rooms.packets]
  uint32_t agreed_features() const { return welcome_ ? welcome_->features : 0; }
  void request_seat();
  bool is_stage_done(bool has_state) const;
  void apply_deadlines(Time now);
  void send_requests(Time now);
  void settle(Ending ending);

  Endpoint* endpoint_;
  std::string game_;
  uint32_t schema_hash_;
  uint32_t own_features_ = 0;  // Those that are not an extension's.
  ExtensionList<ClientExtension> extensions_;

  Stage stage_ = Stage::greeting;
  std::optional<Time> since_;  // The stage's start; nothing before the first update.
  std::optional<packets::Welcome> welcome_;
  std::optional<Seat> seat_;
  std::optional<Ending> ending_;
  std::optional<packets::Refusal> refusal_;
  int32_t pongs_ = 0;
  bool is_ahead_ = false;
  ResendTimer requests_;
  int32_t requests_sent_ = 0;  // In this stage.
  bool is_waiting_ = false;
};

}  // namespace actionnet
