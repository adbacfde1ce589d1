#pragma once

// The two sides of the sealing layer as transports. Part of the target actionnet::sealing.

#include <deque>
#include <memory>

#include "actionnet/internal/sealing/sealing_client.hpp"
#include "actionnet/internal/sealing/sealing_server.hpp"
#include "actionnet/internal/transport/connection_deadlines.hpp"
#include "actionnet/transport/sealed_transport.hpp"

namespace actionnet {

/// What sealed datagrams travel over. Unlike a Transport, it needs no state for a sender.
class Carrier {
 public:
  struct Datagram {
    sealing::Path path;
    Origin origin{};
    std::span<const uint8_t> bytes;  ///< Valid until the next `receive`.
    bool is_disconnect = false;
  };

  virtual ~Carrier() = default;

  virtual std::optional<Datagram> receive() = 0;
  /// A client's path is empty.
  virtual void send(const sealing::Path& path, std::span<const uint8_t> bytes) = 0;
  virtual void flush() {}
  virtual void keep(const sealing::Path& /*path*/) {}
  virtual void close(const sealing::Path& /*path*/) {}
  /// On a client: the datagram that was received last came from the server.
  virtual void confirm_sender() {}
};

class SealedServer : public Transport {
 public:
  SealedServer(std::unique_ptr<Carrier> carrier, const KeyPair& key, SealedTransport::Clock clock,
               int32_t peers_per_origin);
  ~SealedServer() override;

  const sealing::Server& sessions() const { return server_; }

  std::optional<Delivered> receive() override;
  void send(PeerId to, std::span<const uint8_t> bytes) override { server_.send(to, bytes); }
  void flush() override { carrier_->flush(); }
  void keep(PeerId peer) override;
  void close(PeerId peer) override;

 private:
  void take(const sealing::Event& event);
  void take(const Carrier::Datagram& datagram);
  void hang_up(PeerId peer);

  std::unique_ptr<Carrier> carrier_;
  SealedTransport::Clock clock_;
  sealing::Server server_;
  ConnectionDeadlines deadlines_;
  std::map<PeerId, sealing::Path> paths_;
  std::optional<Delivered> arrived_;
  std::deque<PeerId> ended_;
};

/// How a client decides whether a server's key is the right one.
struct ServerTrust {
  std::optional<PublicKey> key;  ///< With nothing, any is shown to `remember`.
  /// A refusal ends the connection with its message.
  std::function<Refusal(const PublicKey&)> remember;
  /// What to tell the player about a server that has another key.
  std::function<std::string(const PublicKey& shown)> explain;
};

/// The trust of a client that was given the key.
ServerTrust trust_only(const PublicKey& key);

/// What a player is told when the sealing layer ends a connection for any cause but `wrong_key`.
Ending ending_for(sealing::Cause cause);

class SealedClient : public Transport {
 public:
  SealedClient(std::unique_ptr<Carrier> carrier, const KeyPair& key, ServerTrust trust,
               SealedTransport::Clock clock);
  ~SealedClient() override;

  const std::optional<PublicKey>& server_key() const { return server_key_; }

  std::optional<Delivered> receive() override;
  void send(PeerId /*to*/, std::span<const uint8_t> bytes) override { client_.send(bytes); }
  bool is_connecting() const override {
    return client_.stage() == sealing::Client::Stage::initiating;
  }
  void flush() override { carrier_->flush(); }
  void close(PeerId /*peer*/) override;

 private:
  void take(const sealing::Event& event);

  std::unique_ptr<Carrier> carrier_;
  ServerTrust trust_;
  SealedTransport::Clock clock_;
  sealing::Client client_;
  std::optional<PublicKey> server_key_;
  std::optional<Delivered> arrived_;
  std::optional<Ending> ending_;
  bool has_reported_ending_ = false;
  bool has_left_ = false;
};

}  // namespace actionnet
