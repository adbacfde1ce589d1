#include "actionnet/transport/key_files.hpp"
#include "glue/paths.hpp"
#include "sealing/sealed_side.hpp"

namespace actionnet::godot {
namespace {

// A failure here is no mistake of the script's, and is shown to a player.
template <class T>
Dictionary outcome_of(const char* name, const Result<T>& result) {
  return result ? Dictionary().with(name, *result).with("problem", std::string())
                : Dictionary().with("problem", result.error().message);
}

Dictionary open_side(const Variant& carrier, bool is_server, const SealingSetup& setup,
                     int64_t now_us) {
  const auto open = is_server ? open_sealed_server : open_sealed_client;
  return outcome_of("side", open(carrier, setup, time_from_us(now_us)));
}

Dictionary public_key_in(const std::string& file) {
  const Result<KeyPair> key = load_or_create_key(path_of(file));
  return outcome_of("key", key ? Result<PublicKey>(key->public_key()) : key.error());
}

std::string replace_known_key(const std::string& file, const std::string& server,
                              const PublicKey& key) {
  const KnownServers known(path_of(file));
  if (const Result<bool> forgotten = known.forget(server); !forgotten) {
    return forgotten.error().message;
  }
  const Result<PublicKey> kept = known.remember(server, key);
  return kept ? "" : kept.error().message;
}

// Godot asks about the next packet before it takes it.
const SealedSide::Arrival& next_of(const SealedSide& side) {
  static const SealedSide::Arrival none;
  return side.arrivals.empty() ? none : side.arrivals.front();
}

Bytes take_packet(SealedSide& side) {
  if (side.arrivals.empty()) return {};
  Bytes bytes = std::move(side.arrivals.front().packet.bytes);
  side.arrivals.pop_front();
  return bytes;
}

Numbers take_ids(std::vector<int32_t>& ids) {
  Numbers taken(ids.begin(), ids.end());
  ids.clear();
  return taken;
}

void describe_packets(Class<SealedSide>& side) {
  side.method(
          "_receive(address, number, bytes)", "",
          +[](SealedSide& self, const std::string& address, int32_t number, const Bytes& bytes) {
            self.receive({address, number}, bytes);
          })
      .method(
          "_send(to, channel, mode, bytes)", "",
          +[](SealedSide& self, int32_t to, uint8_t channel, TransferMode mode,
              const Bytes& bytes) {
            self.send(to, {channel, mode, bytes});
          })
      .method(
          "_packet_count()", "", +[](SealedSide& self) { return self.arrivals.size(); })
      .method(
          "_packet_peer()", "", +[](SealedSide& self) { return next_of(self).from; })
      .method(
          "_packet_channel()", "", +[](SealedSide& self) { return next_of(self).packet.channel; })
      .method(
          "_packet_mode()", "", +[](SealedSide& self) { return next_of(self).packet.mode; })
      .method("_take_packet()", "", &take_packet);
}

void describe_connections(Class<SealedSide>& side) {
  side.method(
          "_set_time(now_us)", "",
          +[](SealedSide& self, int64_t now_us) { self.set_time(time_from_us(now_us)); })
      .method(
          "_update()", "", +[](SealedSide& self) { self.update(); })
      .method(
          "_lose(number)", "", +[](SealedSide& self, int32_t number) { self.lose(number); })
      .method(
          "_disconnect(id)", "", +[](SealedSide& self, int32_t id) { self.disconnect(id); })
      .method(
          "_close()", "", +[](SealedSide& self) { self.close(); })
      .method(
          "_refuse_connections(refuses)", "",
          +[](SealedSide& self, bool refuses) { self.refuses_connections = refuses; })
      .method(
          "_take_connected()", "", +[](SealedSide& self) { return take_ids(self.connected); })
      .method(
          "_take_disconnected()", "", +[](SealedSide& self) { return take_ids(self.disconnected); })
      .method(
          "_trust(id)", "",
          +[](SealedSide& self, int32_t id) {
            const SealedSide::Connection* one = self.find(id);
            if (one != nullptr && one->rpcs) one->rpcs->trust();
          })
      .method(
          "_describe(id)", "",
          +[](SealedSide& self, int32_t id) {
            const SealedSide::Connection* one = self.find(id);
            if (one == nullptr) return Dictionary();
            return Dictionary()
                .with("key", one->key)
                .with("address", one->remote.address)
                .with("number", one->remote.number);
          })
      .method(
          "_server_key()", "", +[](SealedSide& self) { return text_of(self.server_key); })
      .method(
          "_is_server_key_refused()", "",
          +[](SealedSide& self) { return self.is_server_key_refused; })
      .method(
          "_problem()", "", +[](SealedSide& self) { return self.problem; });
}

}  // namespace

void describe_sealing() {
  Class<SealedSide> side("The native half of an [ActionNetSealedPeer]. A game has no use for it.");
  side.function("_open(carrier, is_server, setup, now_us)", "", &open_side)
      .function("_public_key_in(file)", "", &public_key_in)
      .function("_replace_known_key(file, server, key)", "", &replace_known_key)
      .function(
          "_origin_of(address, number)", "", +[](const std::string& address, int32_t number) {
            return origin_for({address, number});
          });
  describe_packets(side);
  describe_connections(side);
}

}  // namespace actionnet::godot
