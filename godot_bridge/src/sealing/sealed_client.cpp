#include "actionnet/internal/sealing/enet_mismatch.hpp"
#include "actionnet/internal/transport/known_server_trust.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/transport/key_files.hpp"
#include "glue/paths.hpp"
#include "sealing/sealed_side.hpp"

namespace actionnet::godot {
namespace {

constexpr int32_t server_id = 1;

Bytes greeting_with(int32_t id) {
  Bytes greeting;
  write_value(greeting, id);
  return greeting;
}

Result<ServerTrust> trust_in(const SealingSetup& setup) {
  if (!setup.server_key.empty()) {
    const Result<PublicKey> key = parse_public_key(setup.server_key);
    if (!key) return mistake("server_key: " + key.error().message);
    return trust_only(*key);
  }
  if (setup.server_name.empty()) {
    return ServerTrust{.remember = [](const PublicKey& /*key*/) { return Refusal{}; }};
  }
  return trust_on_first_use(path_of(setup.known_servers), setup.server_name);
}

class ClientSide : public SealedSide {
 public:
  ClientSide(Variant carrier, const KeyPair& key, ServerTrust trust, const SealingSetup& setup,
             Time opened)
      : SealedSide(std::move(carrier), opened),
        is_over_udp_(setup.is_over_udp),
        trust_(std::move(trust)),
        client_({key, trust_.key, greeting_with(setup.id)}, random_secret,
                {[this](const sealing::Path& /*path*/, auto bytes) { send_to_server(bytes); },
                 [this](const sealing::Event& event) { follow(event); }}) {}

  void receive(const Remote& from, std::span<const uint8_t> datagram) override {
    if (!problem.empty()) return;
    if (!server_key) server_ = from;
    client_.receive(is_over_udp_ ? sealing::from_udp_server(datagram) : datagram, now());
  }

 private:
  // The number 0 stands for every address of the server, until one has answered.
  void send_to_server(std::span<const uint8_t> datagram) const {
    if (!problem.empty()) return;
    send_datagram(server_key ? server_ : Remote{},
                  is_over_udp_ ? sealing::to_udp_server(datagram) : datagram);
  }

  void follow(const sealing::Event& event) {
    if (event.kind == sealing::Event::Kind::connected) return begin(event.key);
    take(event);
    if (event.kind != sealing::Event::Kind::ended) return;
    is_server_key_refused = event.cause == sealing::Cause::wrong_key;
    if (is_server_key_refused) server_key = event.key;
    problem = is_server_key_refused ? trust_.explain(event.key) : ending_for(event.cause).message;
  }

  void begin(const PublicKey& key) {
    server_key = key;
    if (!trust_.key) problem = message_of(trust_.remember(key));
    if (!problem.empty()) return;
    add(server_id, {PeerId::server, key, server_}, true);
    find(server_id)->rpcs->trust();
  }

  void update_side() override { client_.update(now()); }
  void send_sealed(PeerId /*peer*/, std::span<const uint8_t> content, bool is_control) override {
    client_.send(content, is_control);
  }
  void close_sealed(PeerId /*peer*/) override { client_.close(); }

  bool is_over_udp_;
  ServerTrust trust_;
  sealing::Client client_;
  Remote server_;
};

}  // namespace

Result<Ref<SealedSide>> open_sealed_client(const Variant& carrier, const SealingSetup& setup,
                                           Time now) {
  const Result<KeyPair> key = load_or_create_key(path_of(setup.key_file));
  if (!key) return key.error();
  const Result<ServerTrust> trust = trust_in(setup);
  if (!trust) return trust.error();
  return Ref<SealedSide>(*Ref<ClientSide>::make(carrier, *key, *trust, setup, now));
}

}  // namespace actionnet::godot
