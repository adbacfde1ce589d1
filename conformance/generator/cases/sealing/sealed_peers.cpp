#include "generator/cases/sealing/sealed_peers.hpp"

#include <algorithm>
#include <utility>

namespace actionnet::kit {

PublicKey any_key(Rng& rng) {
  PublicKey key;
  for (uint8_t& byte : key.bytes) byte = static_cast<uint8_t>(rng.between(0, 255));
  return key;
}

std::vector<PublicKey> low_order_keys() {
  // 0, 1, and p - 1 and p for p = 2^255 - 19; and 0 with the bit that X25519 ignores.
  std::vector<PublicKey> keys(5);
  keys[1].bytes[0] = 1;
  for (const int last : {2, 3}) {
    keys[last].bytes.fill(0xFF);
    keys[last].bytes.front() = static_cast<uint8_t>(0xEA + last);
    keys[last].bytes.back() = 0x7F;
  }
  keys[4].bytes.back() = 0x80;
  return keys;
}

Bytes path_message(uint8_t type, uint8_t fill) {
  Bytes message(sealing::path_message_bytes, fill);
  message[0] = type;
  return message;
}

Bytes ScriptedPeer::sealed(bool is_control, const Bytes& content) {
  const sealing::ByteSpan datagram = channel_->seal(is_control, content).value();
  return {datagram.begin(), datagram.end()};
}

Bytes ScriptedPeer::open(const Bytes& datagram) {
  const std::optional<sealing::Opened> opened = channel_->open(datagram);
  return opened ? Bytes(opened->content.begin(), opened->content.end()) : Bytes{};
}

ScriptedSealingClient::ScriptedSealingClient(Rng& rng, Bytes its_path, uint64_t its_origin)
    : path(std::move(its_path)),
      origin{its_origin},
      secret(any_key(rng)),
      ephemeral_(any_key(rng)) {}

sealing::NoiseHandshake ScriptedSealingClient::opening() const {
  sealing::NoiseHandshake noise(sealing::prologue(), KeyPair(as_secret(secret)),
                                as_secret(ephemeral_));
  Bytes first;
  noise.write_first(first);
  noise.encrypt_and_hash({}, first);
  return noise;
}

Bytes ScriptedSealingClient::initiation() const {
  Bytes bytes{sealing::kinds::initiation};
  write_all(bytes, cookie);
  write_all(bytes, public_key_of(ephemeral_).bytes);
  bytes.resize(sealing::initiation_bytes);
  return bytes;
}

void ScriptedSealingClient::take(const Bytes& datagram) {
  if (datagram[0] == sealing::kinds::retry) {
    std::copy(datagram.end() - sealing::cookie_bytes, datagram.end(), cookie.begin());
  }
  if (datagram[0] == sealing::kinds::response &&
      opening().read_second(sealing::ByteSpan(datagram).subspan(1))) {
    response_ = datagram;
  }
}

Bytes ScriptedSealingClient::finish(const Bytes& greeting) {
  sealing::NoiseHandshake noise = opening();
  const sealing::ByteSpan message = sealing::ByteSpan(response_).subspan(1);
  (void)noise.read_second(message);
  const Bytes slot =
      noise.decrypt_and_hash(message.subspan(sealing::key_bytes + sealing::sealed_key_bytes))
          .value();
  Bytes bytes{sealing::kinds::finish, slot[0], slot[1]};
  (void)noise.write_third(bytes);
  noise.encrypt_and_hash(greeting, bytes);
  channel_ =
      std::make_unique<sealing::Channel>(noise.split(true), ByteReader(slot).read<uint16_t>());
  return bytes;
}

Bytes ScriptedSealingServer::retry(const Bytes& initiation, uint8_t cookie_fill) {
  Bytes bytes{sealing::kinds::retry};
  write_all(bytes,
            std::span(initiation).subspan(1 + sealing::cookie_bytes, sealing::key_prefix_bytes));
  bytes.resize(sealing::retry_bytes, cookie_fill);
  return bytes;
}

Bytes ScriptedSealingServer::response(const Bytes& initiation, uint16_t slot) {
  noise_.emplace(sealing::prologue(), KeyPair(as_secret(secret)), as_secret(ephemeral_));
  noise_->read_first(std::span(initiation).subspan(1 + sealing::cookie_bytes));
  noise_->decrypt_and_hash({});
  Bytes bytes{sealing::kinds::response};
  (void)noise_->write_second(bytes);
  Bytes payload;
  write_value(payload, slot_ = slot);
  noise_->encrypt_and_hash(payload, bytes);
  return bytes;
}

void ScriptedSealingServer::take_finish(const Bytes& finish) {
  if (!noise_ || finish[0] != sealing::kinds::finish) return;
  sealing::NoiseHandshake noise = *noise_;
  if (!noise.read_third(std::span(finish).subspan(3))) return;
  channel_ = std::make_unique<sealing::Channel>(noise.split(false), slot_);
  noise_.reset();
}

SealingTalk::SealingTalk(Recorder& recorder, const SealingServerSetup& setup, Time now)
    : recorder_(recorder), now_(now) {
  recorder.begin_case("sealing.server", "s", setup, now);
}

SealingTalk::SealingTalk(Recorder& recorder, const SealingClientSetup& setup, Time now)
    : recorder_(recorder), now_(now) {
  recorder.begin_case("sealing.client", "s", setup, now);
}

SealingTalk::Sent SealingTalk::sent_in(const Json& report) {
  Sent sent;
  for (const Json& datagram : report["datagrams"]) {
    sent.push_back(from_hex(datagram["bytes"].get<std::string>()).value());
  }
  return sent;
}

SealingTalk::Sent SealingTalk::give(ScriptedSealingClient& from, const Bytes& bytes) {
  Sent sent = give_all({{{from.path}, from.origin, {bytes}}});
  for (const Bytes& reply : sent) from.take(reply);
  return sent;
}

Bytes SealingTalk::connect(ScriptedSealingClient& client, const Bytes& greeting) {
  for (int tries = 0; tries < 2 && !client.has_response(); ++tries) {
    give(client, client.initiation());
  }
  if (!client.has_response()) return {};
  Bytes finish = client.finish(greeting);
  give(client, finish);
  return finish;
}

}  // namespace actionnet::kit
