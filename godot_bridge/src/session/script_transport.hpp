#pragma once

#include <deque>
#include <map>

#include "actionnet/transport/simulated_link.hpp"
#include "actionnet/transport/transport.hpp"
#include "glue/convert.hpp"

namespace actionnet::godot {

/// Carries datagrams by way of a script, with whatever delay and loss are asked for.
class ScriptTransport : public Transport {
 public:
  /// `link` has `send`, `keep` and `release`, as ActionNetLink does.
  ScriptTransport(Variant link, uint64_t seed)
      : link_(std::move(link)), inbound_({}, seed), outbound_({}, seed + 1) {}

  void arrive(PeerId from, Origin origin, std::span<const uint8_t> bytes);
  void lose(PeerId peer) { lost_.push_back({peer, now_us_}); }
  void set_key(PeerId peer, const PublicKey& key) { keys_[peer] = key; }
  /// Null if it has none.
  const PublicKey* key_of(PeerId peer) const;
  void set_conditions(const LinkConditions& conditions) {
    inbound_.conditions = outbound_.conditions = conditions;
  }
  /// Before each `pump`.
  void advance(int64_t now_us);

  std::optional<Delivered> receive() override;
  void send(PeerId to, std::span<const uint8_t> bytes) override;
  bool is_connecting() const override { return is_link_connecting; }
  void flush() override;
  void keep(PeerId peer) override;
  void close(PeerId peer) override;

  bool is_link_connecting = false;

 private:
  struct Loss {
    PeerId peer;
    int64_t since_us;
  };

  Variant link_;
  SimulatedLink inbound_;
  SimulatedLink outbound_;
  int64_t now_us_ = 0;
  std::vector<Bytes> arrived_;
  std::deque<Loss> lost_;
  std::map<PeerId, PublicKey> keys_;
  Bytes received_;
};

}  // namespace actionnet::godot
