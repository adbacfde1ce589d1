#pragma once

// Scripts the other end of a port's sealed connection. The scripted peers follow no rule, so they
// can send whatever their keys allow.

#include <memory>

#include "adapter/sealing/sealing_operations.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

/// 32 random bytes.
PublicKey any_key(Rng& rng);
inline PublicKey public_key_of(const PublicKey& secret) {
  return KeyPair(as_secret(secret)).public_key();
}
/// Points whose product with any secret is all zeros.
std::vector<PublicKey> low_order_keys();
/// A control message of that type, with 8 bytes that are all `fill`.
Bytes path_message(uint8_t type, uint8_t fill = 0);

/// What the two scripted peers share.
class ScriptedPeer {
 public:
  bool has_channel() const { return channel_ != nullptr; }
  Bytes packet(const Bytes& content) { return sealed(false, content); }
  Bytes control(const Bytes& content) { return sealed(true, content); }
  void skip(uint64_t count) { channel_->skip(count); }
  /// Empty unless it is accepted.
  Bytes open(const Bytes& datagram);

 protected:
  Bytes sealed(bool is_control, const Bytes& content);

  std::unique_ptr<sealing::Channel> channel_;
};

class ScriptedSealingClient : public ScriptedPeer {
 public:
  ScriptedSealingClient(Rng& rng, Bytes its_path, uint64_t its_origin = 0);

  Bytes path;
  Origin origin;
  PublicKey secret;
  sealing::Cookie cookie{};

  Bytes initiation() const;
  /// Takes a retry's cookie, or a response. It ignores any other datagram.
  void take(const Bytes& datagram);
  bool has_response() const { return !response_.empty(); }
  /// With its present secret. It then has that message's channel.
  Bytes finish(const Bytes& greeting = {});

 private:
  sealing::NoiseHandshake opening() const;

  PublicKey ephemeral_;
  Bytes response_;
};

class ScriptedSealingServer : public ScriptedPeer {
 public:
  explicit ScriptedSealingServer(Rng& rng) : secret(any_key(rng)), ephemeral_(any_key(rng)) {}

  PublicKey secret;

  static Bytes retry(const Bytes& initiation, uint8_t cookie_fill);
  Bytes response(const Bytes& initiation, uint16_t slot);
  /// It then has a channel, if that answers its last response.
  void take_finish(const Bytes& finish);

 private:
  PublicKey ephemeral_;
  std::optional<sealing::NoiseHandshake> noise_;
  uint16_t slot_ = 0;
};

/// Begins a case in which the port is one side. Each function returns the datagrams that it sent.
class SealingTalk {
 public:
  using Sent = std::vector<Bytes>;

  SealingTalk(Recorder& recorder, const SealingServerSetup& setup,
              Time now = Time{UINT32_MAX - 900'000});
  SealingTalk(Recorder& recorder, const SealingClientSetup& setup,
              Time now = Time{UINT32_MAX - 900'000});

  Sent give_all(const std::vector<CarriedDatagram>& datagrams) {
    return ask("sealing.receive", now_, datagrams);
  }
  /// To a client.
  Sent give(const Bytes& bytes) { return give_all({{{}, {}, {bytes}}}); }
  /// To a server. The client takes the replies.
  Sent give(ScriptedSealingClient& from, const Bytes& bytes);
  /// The whole handshake, with a retry if the server asks for one. Returns the `finish`.
  Bytes connect(ScriptedSealingClient& client, const Bytes& greeting = {});

  void pass(int32_t duration_us) { now_ = time_from_us(raw(now_) + duration_us); }
  Sent update_after(int32_t duration_us) {
    pass(duration_us);
    return ask("sealing.update", now_);
  }
  Sent send(uint32_t peer, const Bytes& packet) { return ask("sealing.send", peer, Hex{packet}); }
  Sent close(uint32_t peer) { return ask("sealing.close", peer); }

 private:
  Sent ask(std::string_view op, const auto&... args) {
    return sent_in(recorder_.step(op, "s", args...).ok);
  }
  static Sent sent_in(const Json& report);

  Recorder& recorder_;
  Time now_;
};

}  // namespace actionnet::kit
