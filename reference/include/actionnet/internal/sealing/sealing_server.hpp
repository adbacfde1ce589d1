#pragma once

#include <map>
#include <memory>
#include <optional>

#include "actionnet/internal/sealing/handshakes.hpp"

namespace actionnet::sealing {

/// [sealing.session] One client's connection.
struct Session {
  struct Candidate {
    Path path;
    Bytes challenge;  ///< Its 8 bytes.
  };

  uint16_t slot;
  std::unique_ptr<Channel> channel;
  PublicKey key;
  Path path;
  Origin origin;
  Time last_heard;
  std::optional<Candidate> candidate;
};

/// A server's side of the sealing layer. It has no socket and no clock.
class Server {
 public:
  /// `limits.handshakes` and `limits.sessions` together must be below `slot_count`.
  Server(const KeyPair& key, const ServerLimits& limits, Draw draw, Output output, Time now);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Null if there is none.
  const Session* session_of(PeerId peer) const;

  void receive(const Path& path, Origin origin, ByteSpan datagram, Time now);
  void update(Time now);
  /// [sealing.control] An engine's message is sent with `is_control`.
  void send(PeerId peer, ByteSpan content, bool is_control = false);
  void close(PeerId peer);
  void close_all();

 private:
  void take_finish(ByteSpan datagram, Time now);
  void begin_session(Handshake& handshake, uint16_t slot, ByteSpan greeting, Time now);
  bool has_room_for(Origin origin) const;
  void answer_finish(const Handshake& handshake, uint16_t slot);
  void take_data(const Path& path, uint16_t slot, ByteSpan datagram, Time now);
  void follow_path(PeerId peer, const Path& path, const Opened& opened);
  void send_on(const Path& path, Channel& channel, bool is_control, ByteSpan content) const;
  void end(PeerId peer, Cause cause);
  void forget(PeerId peer);

  ServerLimits limits_;
  Draw draw_;
  Output output_;
  std::map<PeerId, Session> sessions_;
  std::map<uint16_t, PeerId> peers_by_slot_;
  uint32_t last_peer_ = raw(PeerId::server);
  Handshakes handshakes_;
};

}  // namespace actionnet::sealing
