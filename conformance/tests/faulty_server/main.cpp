// faulty-server FAULT --port 0 --seconds N: serves the drill on loopback, and goes wrong once a
// peer has asked for a resync of a tick that has just been run.

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "actionnet/internal/games/drill.hpp"
#include "actionnet/internal/net/links/stamp.hpp"
#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/transport/enet_transport.hpp"
#include "actionnet/transport/system.hpp"

namespace {

using namespace actionnet;

Result<Packet> packet_in(std::span<const uint8_t> datagram) {
  take_stamp(datagram);
  return decode_packet(datagram);
}

class Tripwire : public Transport {
 public:
  Tripwire(Transport& inner, const ActionNetServer& server, bool spoils_hashes)
      : inner_(inner), server_(server), spoils_hashes_(spoils_hashes) {}

  std::optional<Delivered> receive() override {
    const std::optional<Delivered> delivered = inner_.receive();
    if (!delivered) return delivered;
    const Result<Packet> packet = packet_in(delivered->bytes);
    if (const auto* resync = packet ? std::get_if<packets::Resync>(&*packet) : nullptr) {
      is_tripped = is_tripped || raw(server_.state().tick) - raw(resync->tick) < 30;
    }
    return delivered;
  }
  void send(PeerId to, std::span<const uint8_t> bytes) override {
    const Result<Packet> packet = packet_in(bytes);
    Bytes copy(bytes.begin(), bytes.end());
    if (is_tripped && spoils_hashes_ && packet && is_one_of<packets::Hash>(*packet)) {
      copy.back() ^= 1;
    }
    inner_.send(to, copy);
  }
  void flush() override { inner_.flush(); }
  void keep(PeerId peer) override { inner_.keep(peer); }
  void close(PeerId peer) override { inner_.close(peer); }

  bool is_tripped = false;

 private:
  Transport& inner_;
  const ActionNetServer& server_;
  bool spoils_hashes_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  const std::string& fault = args.at(0);
  const Drill game;
  EnetTransport enet = *EnetTransport::listen({});
  const Time began = steady_time();
  ActionNetServer server(game, *start_match(game), began, system_entropy, {Replication::inputs});
  Tripwire transport(enet, server, fault == "desync");
  std::cout << "Serving on " << to_string(enet.own_address()) << ", faultily." << std::endl;
  for (Time now = began; !has_passed(std::stoi(args.back()) * second_us, began, steady_time());) {
    enet.wait(5 * millisecond_us);
    if (transport.is_tripped && fault == "crash") std::_Exit(9);
    if (!transport.is_tripped || fault != "stall") now = steady_time();
    pump(server, transport, now);
  }
  return 0;
}
