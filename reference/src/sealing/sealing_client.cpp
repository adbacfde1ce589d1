// [sealing.client]

#include "actionnet/internal/sealing/sealing_client.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/wire/packets.hpp"

namespace actionnet::sealing {
namespace {

constexpr int32_t repeat_us = 50 * millisecond_us;
constexpr int32_t probe_us = 250 * millisecond_us;

}  // namespace

Client::Client(ClientSetup setup, const Draw& draw, Output output)
    : server_key_(setup.server_key),
      greeting_(std::move(setup.greeting)),
      output_(std::move(output)),
      noise_(std::in_place, prologue(), setup.key, draw()) {
  Bytes first_message;
  noise_->write_first(first_message);
  noise_->encrypt_and_hash({}, first_message);
}

void Client::receive(ByteSpan datagram, Time now) {
  if (channel_) return take_data(datagram, now);
  if (stage_ == Stage::ended || datagram.empty()) return;
  // [sealing.datagrams]
  if (datagram[0] == kinds::retry && datagram.size() == retry_bytes) take_retry(datagram);
  if (datagram[0] == kinds::response && datagram.size() == response_bytes) {
    take_response(datagram, now);
  }

  // [sealing.plaintext]
  if (datagram[0] == packets::Refusal::kind && has_asked_ && !has_retried_) end(Cause::plaintext);
}

void Client::take_retry(ByteSpan datagram) {
  const ByteSpan own = ByteSpan(noise_->ephemeral_key().bytes).first(key_prefix_bytes);
  const ByteSpan cookie = datagram.last(cookie_bytes);
  if (!are_equal(datagram.subspan(1, key_prefix_bytes), own) || are_equal(cookie, cookie_)) return;
  std::copy(cookie.begin(), cookie.end(), cookie_.begin());
  has_retried_ = true;
  repeats_ = {};
}

void Client::take_response(ByteSpan datagram, Time now) {
  NoiseHandshake noise = *noise_;
  const ByteSpan message = datagram.subspan(1);
  if (!noise.read_second(message)) return;
  const auto payload = noise.decrypt_and_hash(message.subspan(key_bytes + sealed_key_bytes));
  if (!payload) return;
  const auto slot = ByteReader(*payload).read<uint16_t>();
  if (slot >= slot_count) return;
  if (server_key_ && server_key_ != noise.remote_key()) {
    return end(Cause::wrong_key, noise.remote_key());
  }

  finish_ = {kinds::finish};
  write_value(finish_, slot);
  if (!noise.write_third(finish_)) return;
  noise.encrypt_and_hash(greeting_, finish_);
  channel_.emplace(noise.split(true), slot);
  noise_.reset();
  stage_ = Stage::finishing;
  output_.report({.kind = Event::Kind::connected, .key = noise.remote_key()});
  repeats_.restart(now);
  output_.send({}, finish_);
}

void Client::take_data(ByteSpan datagram, Time now) {
  const std::optional<Opened> opened = channel_->open(datagram);
  if (!opened) return;
  probes_ = {};  // Its time would wrap if the line were never idle again.
  stage_ = Stage::connected;
  last_heard_ = now;
  // [sealing.control]
  if (const std::optional<Event> event = event_for(*opened, PeerId::server)) output_.report(*event);
  if (opened->is(controls::close, 1)) return end(Cause::closed);
  if (opened->is(controls::busy, 1)) return end(Cause::busy);
  if (opened->is(controls::challenge, path_message_bytes)) {
    Bytes answer(opened->content.begin(), opened->content.end());
    answer[0] = controls::answer;
    // Each datagram from a new path is challenged, and answering them all would fill a narrow link.
    if (std::exchange(answer_, answer) != answer) answers_ = {};
    if (!answers_.is_due(100 * millisecond_us, now)) return;
    send(answer, true);
  }
}

void Client::update(Time now) {
  if (stage_ == Stage::initiating) {
    if (repeats_.is_due(repeat_us, now)) send_initiation();
    ask_if_plaintext(now);  // [sealing.plaintext]
  }
  if (stage_ == Stage::finishing && repeats_.is_due(repeat_us, now)) output_.send({}, finish_);
  if (stage_ == Stage::connected && has_passed(probe_us, last_heard_, now) &&
      probes_.is_due(probe_us, now)) {
    send(std::array<uint8_t, path_message_bytes>{controls::probe}, true);
  }
}

// [sealing.datagrams]
void Client::send_initiation() {
  Bytes initiation{kinds::initiation};
  write_all(initiation, cookie_);
  write_all(initiation, noise_->ephemeral_key().bytes);
  initiation.resize(initiation_bytes);
  output_.send({}, initiation);
}

// [sealing.plaintext]
void Client::ask_if_plaintext(Time now) {
  if (!first_update_) first_update_ = now;
  if (has_retried_ || !(has_asked_ || has_passed(second_us, *first_update_, now))) return;
  if (!questions_.is_due(250 * millisecond_us, now)) return;
  has_asked_ = true;
  output_.send({}, unacceptable_hello());
}

// [sealing.control]
void Client::send(ByteSpan content, bool is_control) {
  if (!channel_ || content.empty()) return;
  if (const auto datagram = channel_->seal(is_control, content)) output_.send({}, *datagram);
}

// [sealing.control]
void Client::close() {
  for (int i = 0; i < close_copies; ++i) send(std::array{controls::close}, true);
  channel_.reset();
  stage_ = Stage::ended;
}

void Client::end(Cause cause, const PublicKey& key) {
  channel_.reset();
  stage_ = Stage::ended;
  output_.report({.kind = Event::Kind::ended, .key = key, .cause = cause});
}

}  // namespace actionnet::sealing
