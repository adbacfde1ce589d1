#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/sealing/channel.hpp"

namespace actionnet::sealing {

/// [sealing.initiation]
struct ServerLimits {
  int32_t unproved = 64;
  int32_t handshakes = 4000;
  int32_t per_origin = 32;
  int32_t sessions = 512;
};

/// [sealing.cookies]
class Cookies {
 public:
  Cookies(const Secret& secret, Time now) : secret_(secret), since_(now) {}

  void update(Time now);
  Cookie issue(ByteSpan ephemeral_key, const Path& path) const {
    return cookie_of(period_, ephemeral_key, path);
  }
  bool is_valid(ByteSpan cookie, ByteSpan ephemeral_key, const Path& path) const;

 private:
  Cookie cookie_of(uint32_t period, ByteSpan ephemeral_key, const Path& path) const;

  Secret secret_;
  uint32_t period_ = 0;
  Time since_;
};

struct Handshake {
  Path path;
  Origin origin;
  bool has_cookie;  ///< It began with a valid one.
  Time began;
  Bytes id;  ///< The client's ephemeral key, and then the path.
  Bytes response;
  std::optional<NoiseHandshake> noise;  ///< Nothing once it has finished.
  Bytes sealed_key;                     ///< Of a `finish`, once `noise` has read that.
  Bytes finish;                         ///< That finished it.
  std::unique_ptr<Channel> refusal;     ///< The channel of a client that was refused.
};

/// [sealing.initiation] The handshakes that a server remembers, by slot.
class Handshakes {
 public:
  /// `has_session(slot)` says which other slots are in use.
  Handshakes(const KeyPair& key, const ServerLimits& limits, Draw draw,
             std::function<bool(uint16_t)> has_session, Time now);

  /// The reply to an `initiation`; empty if there is none.
  Bytes answer(const Path& path, Origin origin, ByteSpan initiation, Time now);
  /// Null if it remembers none with that slot.
  Handshake* find(uint16_t slot);
  void update(Time now);

 private:
  bool has_room_for(Origin origin, bool has_cookie) const;
  uint16_t free_slot() const;
  Bytes begin(Handshake handshake, ByteSpan ephemeral_key);

  KeyPair key_;
  ServerLimits limits_;
  Draw draw_;
  std::function<bool(uint16_t)> has_session_;
  Cookies cookies_;
  std::map<uint16_t, Handshake> by_slot_;
  std::map<Bytes, uint16_t> slots_by_id_;
  std::deque<uint16_t> oldest_first_;
  int32_t unproved_ = 0;
  std::map<Origin, int32_t> proved_by_origin_;
  uint16_t last_slot_ = slot_count - 1;
};

}  // namespace actionnet::sealing
