#pragma once

#include <optional>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/sealing/channel.hpp"

namespace actionnet::sealing {

struct ClientSetup {
  KeyPair key;
  std::optional<PublicKey> server_key;  ///< With nothing, it accepts any.
  Bytes greeting;                       ///< At most `most_greeting_bytes`.
};

/// [sealing.client] A client's side of the sealing layer. It has no socket and no clock.
class Client {
 public:
  enum class Stage : uint8_t { initiating, finishing, connected, ended };

  Client(ClientSetup setup, const Draw& draw, Output output);

  Stage stage() const { return stage_; }

  void receive(ByteSpan datagram, Time now);
  void update(Time now);
  /// [sealing.control] An engine's message is sent with `is_control`.
  void send(ByteSpan content, bool is_control = false);
  void close();

 private:
  void take_retry(ByteSpan datagram);
  void take_response(ByteSpan datagram, Time now);
  void take_data(ByteSpan datagram, Time now);
  void send_initiation();
  void ask_if_plaintext(Time now);
  void end(Cause cause, const PublicKey& key = {});

  std::optional<PublicKey> server_key_;
  Bytes greeting_;
  Output output_;
  Stage stage_ = Stage::initiating;
  std::optional<NoiseHandshake> noise_;  // Until the response.
  Cookie cookie_{};
  bool has_retried_ = false;
  bool has_asked_ = false;
  std::optional<Time> first_update_;
  Bytes finish_;
  std::optional<Channel> channel_;
  Time last_heard_{};
  ResendTimer repeats_;
  ResendTimer questions_;
  ResendTimer probes_;
  Bytes answer_;  // The last one.
  ResendTimer answers_;
};

}  // namespace actionnet::sealing
