#include "actionnet/transport/transport.hpp"

namespace actionnet {
namespace {

// A flood must not keep the ticks from running.
void receive_some(Transport& transport, auto take) {
  for (int left = 4096; left > 0; --left) {
    const std::optional<Delivered> delivered = transport.receive();
    if (!delivered) return;
    take(*delivered);
  }
}

}  // namespace

void pump(ActionNetServer& server, Transport& transport, Time now) {
  receive_some(transport, [&](const Delivered& one) {
    if (one.is_disconnect) return server.disconnect(one.peer);
    server.receive(one.peer, one.origin, one.bytes, now, one.key);
  });
  server.update(now);
  send_outbox(server.outbox(), transport);
}

void pump(ClientSession& client, Transport& transport, Time now) {
  receive_some(transport, [&](const Delivered& one) {
    if (one.peer != PeerId::server) return;
    if (one.is_disconnect) return client.disconnect(one.ending);
    client.receive(one.bytes, now);
  });
  client.wait_for_transport(transport.is_connecting());
  client.update(now);
  send_outbox(client.outbox(), transport);
}

void send_outbox(Outbox& outbox, Transport& transport) {
  outbox.for_each([&](PeerId to, std::span<const uint8_t> bytes) { transport.send(to, bytes); });
  transport.flush();
  for (const PeerId peer : outbox.seated) transport.keep(peer);
  for (const PeerId peer : outbox.forgotten) transport.close(peer);
  outbox.clear();
}

}  // namespace actionnet
