#pragma once

#include <deque>
#include <map>

#include "actionnet/net/server.hpp"
#include "actionnet/sealing/key_pair.hpp"
#include "game/values.hpp"
#include "sealing/remote.hpp"
#include "sealing/rpc_channel.hpp"

namespace actionnet::godot {

/// The native half of an ActionNetSealedPeer: one side of the sealing layer, with Godot's peer ids.
/// A packet of the match is sealed as it is, and any other goes through an RpcChannel.
class SealedSide : public Native {
 public:
  static constexpr const char* class_name = "ActionNetSealing";

  struct Connection {
    PeerId peer{};
    PublicKey key;
    Remote remote;
    std::unique_ptr<RpcChannel> rpcs;  ///< Null for a client that is not Godot.
  };
  struct Arrival {
    int32_t from = 0;
    RpcPacket packet;
  };

  /// `carrier` has `send` and `hang_up`, as the scripts in net/carriers do.
  SealedSide(Variant carrier, Time now) : carrier_(std::move(carrier)), now_(now) {}

  bool calls_scripts() const override { return true; }

  /// Null if there is none.
  const Connection* find(int32_t id) const;
  void set_time(Time now) { now_ = now; }

  virtual void receive(const Remote& from, std::span<const uint8_t> datagram) = 0;
  /// The carrier has lost its connection to that number.
  void lose(int32_t number);
  void update();
  /// As a MultiplayerPeer's target, `to` may be 0 for all, or negative for all but one.
  void send(int32_t to, const RpcPacket& packet);
  void disconnect(int32_t id);
  void close();

  std::deque<Arrival> arrivals;
  std::vector<int32_t> connected;
  std::vector<int32_t> disconnected;
  bool refuses_connections = false;
  /// On a server, its own. On a client, the one that the server showed, even if it was refused.
  std::optional<PublicKey> server_key;
  bool is_server_key_refused = false;
  std::string problem;  ///< Why a client's connection has ended, for the player.

 protected:
  virtual void update_side() = 0;
  virtual void send_sealed(PeerId peer, std::span<const uint8_t> content, bool is_control) = 0;
  virtual void close_sealed(PeerId peer) = 0;

  Time now() const { return now_; }
  void send_datagram(const Remote& to, std::span<const uint8_t> datagram) const;
  void hang_up(const Remote& remote) const;
  void add(int32_t id, Connection connection, bool has_rpcs);
  /// For any event but `connected`.
  void take(const sealing::Event& event);

 private:
  void send_one(int32_t id, const RpcPacket& packet);
  void remove(int32_t id);
  std::vector<int32_t> ids() const;

  Variant carrier_;
  Time now_;
  std::map<int32_t, Connection> connections_;
  std::map<PeerId, int32_t> ids_;
};

/// How a script describes a side. Each path is the system's.
struct SealingSetup {
  std::string key_file;
  bool is_over_udp = false;
  int32_t peers_per_origin = ServerOptions{}.peers_per_origin;
  // The rest are for a client.
  int32_t id = 0;
  std::string server_key;
  std::string server_name;  ///< With no name and no key, any server is accepted.
  std::string known_servers;

  static constexpr auto fields() {
    using S = SealingSetup;
    return field_list(Field{"key_file", &S::key_file}, Field{"is_over_udp", &S::is_over_udp},
                      Field{"peers_per_origin", &S::peers_per_origin}, Field{"id", &S::id},
                      Field{"server_key", &S::server_key}, Field{"server_name", &S::server_name},
                      Field{"known_servers", &S::known_servers});
  }
};

Result<Ref<SealedSide>> open_sealed_server(const Variant& carrier, const SealingSetup& setup,
                                           Time now);
Result<Ref<SealedSide>> open_sealed_client(const Variant& carrier, const SealingSetup& setup,
                                           Time now);

void describe_sealing();

}  // namespace actionnet::godot
