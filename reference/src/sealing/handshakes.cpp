#include "actionnet/internal/sealing/handshakes.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/world/codec.hpp"

namespace actionnet::sealing {
namespace {

constexpr int32_t period_us = 10 * second_us;
constexpr int32_t handshake_us = 10 * second_us;

}  // namespace

// [sealing.cookies]
void Cookies::update(Time now) {
  if (!has_passed(period_us, since_, now)) return;
  ++period_;
  since_ = now;
}

// [sealing.cookies]
Cookie Cookies::cookie_of(uint32_t period, ByteSpan ephemeral_key, const Path& path) const {
  Bytes number;
  write_value(number, period);
  const Secret code = hmac_sha256(secret_, {number, ephemeral_key, {path.begin(), path.size()}});
  Cookie cookie;
  std::copy_n(code.bytes.begin(), cookie.size(), cookie.begin());
  return cookie;
}

// [sealing.cookies]
bool Cookies::is_valid(ByteSpan cookie, ByteSpan ephemeral_key, const Path& path) const {
  return are_equal(cookie, cookie_of(period_, ephemeral_key, path)) ||
         (period_ > 0 && are_equal(cookie, cookie_of(period_ - 1, ephemeral_key, path)));
}

Handshakes::Handshakes(const KeyPair& key, const ServerLimits& limits, Draw draw,
                       std::function<bool(uint16_t)> has_session, Time now)
    : key_(key),
      limits_(limits),
      draw_(std::move(draw)),
      has_session_(std::move(has_session)),
      cookies_(draw_(), now) {}

Handshake* Handshakes::find(uint16_t slot) {
  const auto found = by_slot_.find(slot);
  return found == by_slot_.end() ? nullptr : &found->second;
}

// [sealing.initiation]
Bytes Handshakes::answer(const Path& path, Origin origin, ByteSpan initiation, Time now) {
  const ByteSpan ephemeral_key = initiation.subspan(1 + cookie_bytes, key_bytes);
  Bytes id(ephemeral_key.begin(), ephemeral_key.end());
  write_all(id, path);
  if (const auto known = slots_by_id_.find(id); known != slots_by_id_.end()) {
    const Handshake& handshake = *find(known->second);
    return handshake.noise ? handshake.response : Bytes{};
  }
  const bool has_cookie =
      cookies_.is_valid(initiation.subspan(1, cookie_bytes), ephemeral_key, path);
  if (!has_cookie && unproved_ >= limits_.unproved) {
    Bytes retry{kinds::retry};
    write_all(retry, ephemeral_key.first(key_prefix_bytes));
    write_all(retry, cookies_.issue(ephemeral_key, path));
    return retry;
  }
  if (!has_room_for(origin, has_cookie)) return {};
  return begin({path, origin, has_cookie, now, std::move(id)}, ephemeral_key);
}

// [sealing.initiation]
bool Handshakes::has_room_for(Origin origin, bool has_cookie) const {
  if (std::ssize(by_slot_) >= limits_.handshakes) return false;
  if (!has_cookie || origin == Origin::loopback) return true;
  const auto counted = proved_by_origin_.find(origin);
  return (counted == proved_by_origin_.end() ? 0 : counted->second) < limits_.per_origin;
}

// [sealing.initiation]
uint16_t Handshakes::free_slot() const {
  uint16_t slot = last_slot_;
  do {
    slot = static_cast<uint16_t>((slot + 1) % slot_count);
  } while (by_slot_.contains(slot) || has_session_(slot));
  return slot;
}

// [sealing.initiation]
Bytes Handshakes::begin(Handshake handshake, ByteSpan ephemeral_key) {
  NoiseHandshake& noise = handshake.noise.emplace(prologue(), key_, draw_());
  noise.read_first(ephemeral_key);
  noise.decrypt_and_hash({});
  handshake.response = {kinds::response};
  if (!noise.write_second(handshake.response)) return {};
  last_slot_ = free_slot();
  Bytes payload;
  write_value(payload, last_slot_);
  noise.encrypt_and_hash(payload, handshake.response);

  ++(handshake.has_cookie ? proved_by_origin_[handshake.origin] : unproved_);
  slots_by_id_[handshake.id] = last_slot_;
  oldest_first_.push_back(last_slot_);
  return by_slot_.emplace(last_slot_, std::move(handshake)).first->second.response;
}

// [sealing.initiation]
void Handshakes::update(Time now) {
  cookies_.update(now);  // [sealing.cookies]
  while (!oldest_first_.empty()) {
    const Handshake& oldest = *find(oldest_first_.front());
    if (!has_passed(handshake_us, oldest.began, now)) return;
    if (!oldest.has_cookie) --unproved_;
    if (oldest.has_cookie && --proved_by_origin_[oldest.origin] == 0) {
      proved_by_origin_.erase(oldest.origin);
    }
    slots_by_id_.erase(oldest.id);
    by_slot_.erase(oldest_first_.front());
    oldest_first_.pop_front();
  }
}

}  // namespace actionnet::sealing
