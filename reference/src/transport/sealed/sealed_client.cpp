#include <utility>

#include "actionnet/internal/net/reasons.hpp"
#include "actionnet/internal/transport/sealed_sides.hpp"

namespace actionnet {

ServerTrust trust_only(const PublicKey& key) {
  const auto explain = [key](const PublicKey& shown) {
    return "This is not the server that was expected, so nothing was sent to it. Its key is " +
           to_string(shown) + ", and should be " + to_string(key) + ".";
  };
  return {.key = key, .explain = explain};
}

Ending ending_for(sealing::Cause cause) {
  if (cause == sealing::Cause::busy) {
    return {.reason = Reason::busy, .message = std::string(sentence_for(Reason::busy))};
  }
  if (cause == sealing::Cause::plaintext) {
    return {.reason = Reason::other_version,
            .message =
                "The server does not encrypt its connections, so nothing was sent to it. It is an "
                "old version, or runs with the plaintext option. To join it anyway, turn on this "
                "game's plaintext option."};
  }
  return {.reason = Reason::closed, .message = "The connection was closed."};
}

SealedClient::SealedClient(std::unique_ptr<Carrier> carrier, const KeyPair& key, ServerTrust trust,
                           SealedTransport::Clock clock)
    : carrier_(std::move(carrier)),
      trust_(std::move(trust)),
      clock_(std::move(clock)),
      client_({key, trust_.key}, random_secret,
              {[this](const sealing::Path& path, auto bytes) {
                 if (!ending_) carrier_->send(path, bytes);
               },
               [this](const sealing::Event& event) { take(event); }}) {}

// A client that has left lets its server hang up, since its close could overtake its goodbye.
SealedClient::~SealedClient() {
  if (!has_left_) client_.close();
  carrier_->flush();
}

void SealedClient::close(PeerId /*peer*/) {
  has_left_ = true;
  carrier_->close({});
}

void SealedClient::take(const sealing::Event& event) {
  using enum sealing::Event::Kind;
  if (event.kind == packet) arrived_ = {PeerId::server, {}, event.bytes};
  if (event.kind == connected) {
    server_key_ = event.key;
    carrier_->confirm_sender();
    const Refusal refusal = trust_.key ? std::nullopt : trust_.remember(event.key);
    if (refusal) ending_ = {.reason = Reason::denied, .message = refusal->message};
  }
  if (event.kind == ended && event.cause == sealing::Cause::wrong_key) {
    server_key_ = event.key;
    ending_ = {
        .reason = Reason::denied, .message = trust_.explain(event.key), .is_key_refused = true};
  } else if (event.kind == ended) {
    ending_ = ending_for(event.cause);
  }
}

std::optional<Delivered> SealedClient::receive() {
  for (int left = 256; left > 0 && !arrived_; --left) {
    const std::optional<Carrier::Datagram> datagram = carrier_->receive();
    if (!datagram) break;
    if (ending_) continue;  // What is left unread would end every wait at once.
    if (datagram->is_disconnect) ending_ = ending_for(sealing::Cause::closed);
    if (!datagram->is_disconnect) client_.receive(datagram->bytes, clock_());
  }
  if (arrived_) return std::exchange(arrived_, std::nullopt);
  if (!ending_) client_.update(clock_());
  if (!ending_ || std::exchange(has_reported_ending_, true)) return std::nullopt;
  return Delivered{.peer = PeerId::server, .is_disconnect = true, .ending = &*ending_};
}

}  // namespace actionnet
