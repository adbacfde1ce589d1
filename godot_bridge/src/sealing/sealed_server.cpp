#include "actionnet/internal/sealing/enet_mismatch.hpp"
#include "actionnet/internal/transport/sealed_sides.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/transport/key_files.hpp"
#include "glue/paths.hpp"
#include "sealing/sealed_side.hpp"

namespace actionnet::godot {
namespace {

class ServerSide : public SealedSide {
 public:
  ServerSide(Variant carrier, const KeyPair& key, const SealingSetup& setup, Time opened)
      : SealedSide(std::move(carrier), opened),
        is_over_udp_(setup.is_over_udp),
        server_(key,
                {.per_origin = ConnectionDeadlines::connections_per_origin(setup.peers_per_origin)},
                random_secret,
                {[this](const sealing::Path& path, auto bytes) {
                   send_datagram(remote_at({path.begin(), path.size()}), bytes);
                 },
                 [this](const sealing::Event& event) {
                   event.kind == sealing::Event::Kind::connected ? begin(event) : take(event);
                 }},
                opened) {
    server_key = key.public_key();
  }

  void receive(const Remote& from, std::span<const uint8_t> datagram) override {
    const Bytes notice = is_over_udp_ ? sealing::answer_enet_client(datagram) : Bytes{};
    if (!notice.empty()) send_datagram(from, notice);
    server_.receive(path_to(from), origin_for(from), datagram, now());
    if (refused_) server_.close(*std::exchange(refused_, std::nullopt));
  }

 private:
  // A Godot client's greeting is the id that it has chosen, as it would for ENet. Another carrier
  // has given it one already.
  void begin(const sealing::Event& event) {
    const sealing::Path& path = server_.session_of(event.peer)->path;
    const Remote remote = remote_at({path.begin(), path.size()});
    const bool is_godot = event.bytes.size() == sizeof(int32_t);
    int32_t id = remote.number;
    if (is_over_udp_) id = is_godot ? ByteReader(event.bytes).read<int32_t>() : unused_id();
    if (refuses_connections || id <= 1 || is_in_use(id)) {
      refused_ = event.peer;
    } else {
      add(id, {event.peer, event.key, remote}, is_godot);
    }
  }

  // Until the script has heard of a disconnection, that id would still mean the old peer.
  bool is_in_use(int32_t id) const {
    return find(id) != nullptr || std::count(disconnected.begin(), disconnected.end(), id) > 0;
  }
  int32_t unused_id() const {
    int32_t id = 0;
    while (id <= 1 || is_in_use(id)) id = ByteReader(random_secret().bytes).read<int32_t>();
    return id;
  }

  void update_side() override { server_.update(now()); }
  void send_sealed(PeerId peer, std::span<const uint8_t> content, bool is_control) override {
    server_.send(peer, content, is_control);
  }
  void close_sealed(PeerId peer) override { server_.close(peer); }

  bool is_over_udp_;
  sealing::Server server_;
  std::optional<PeerId> refused_;
};

}  // namespace

Result<Ref<SealedSide>> open_sealed_server(const Variant& carrier, const SealingSetup& setup,
                                           Time now) {
  const Result<KeyPair> key = load_or_create_key(path_of(setup.key_file));
  if (!key) return key.error();
  return Ref<SealedSide>(*Ref<ServerSide>::make(carrier, *key, setup, now));
}

}  // namespace actionnet::godot
