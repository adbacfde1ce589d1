#include "adapter/sealing/sealing_operations.hpp"

#include <utility>

#include "actionnet/internal/sealing/sealing_client.hpp"
#include "actionnet/internal/sealing/sealing_server.hpp"
#include "adapter/operation_table.hpp"
#include "adapter/sealing/sealing_layer.hpp"

namespace actionnet::kit {
namespace {

using sealing::ByteSpan;

// Each party both writes and reads, as it would on a real connection.
std::optional<std::vector<Bytes>> shake_hands(sealing::NoiseHandshake& initiator,
                                              sealing::NoiseHandshake& responder,
                                              const std::vector<Hex>& payloads) {
  std::vector<Bytes> messages(3);
  const auto pass_payload = [&](size_t turn, auto& writer, auto& reader) {
    const size_t start = messages[turn].size();
    writer.encrypt_and_hash(payloads[turn].bytes, messages[turn]);
    return reader.decrypt_and_hash(ByteSpan(messages[turn]).subspan(start)) == payloads[turn].bytes;
  };
  initiator.write_first(messages[0]);
  responder.read_first(messages[0]);
  const bool has_worked =
      pass_payload(0, initiator, responder) && responder.write_second(messages[1]) &&
      initiator.read_second(messages[1]) && pass_payload(1, responder, initiator) &&
      initiator.write_third(messages[2]) && responder.read_third(messages[2]) &&
      pass_payload(2, initiator, responder);
  return has_worked ? std::optional(messages) : std::nullopt;
}

Answer run_noise(const Hex& prologue, const NoiseParty& first, const NoiseParty& second,
                 const std::vector<Hex>& payloads) {
  if (payloads.size() < 3) return bad_request("the handshake needs three payloads");
  const auto party = [&](const NoiseParty& one) {
    return sealing::NoiseHandshake(prologue.bytes, KeyPair(as_secret(one.secret)),
                                   as_secret(one.ephemeral));
  };
  sealing::NoiseHandshake initiator = party(first);
  sealing::NoiseHandshake responder = party(second);
  std::optional<std::vector<Bytes>> messages = shake_hands(initiator, responder, payloads);
  if (!messages) return bad_request("the handshake failed");
  for (size_t turn = 3; turn < payloads.size(); ++turn) {
    const Secret key =
        turn % 2 == 0 ? initiator.split(true).sending : responder.split(false).sending;
    sealing::encrypt(key, (turn - 3) / 2, {}, payloads[turn].bytes, messages->emplace_back());
  }
  return {{{"messages", list_of(*messages, to_hex)}, {"hash", to_hex(initiator.hash().bytes)}}};
}

void add_channel_operations(Operations& operations) {
  using sealing::Channel;
  const Handles<Channel> channels;
  operations["sealing.channel"] = taking<std::string, ChannelSetup>(
      [channels](const std::string& handle, const ChannelSetup& setup) {
        if (setup.slot >= sealing::slot_count || setup.sent < 0 || setup.received < 0) {
          return bad_request("its slot or a counter is out of range");
        }
        channels.open(
            handle, sealing::TransportKeys{as_secret(setup.sending), as_secret(setup.receiving)},
            setup.slot, static_cast<uint64_t>(setup.sent), static_cast<uint64_t>(setup.received));
        return Answer{};
      });
  operations["sealing.seal"] =
      channels.on<std::vector<SealedContent>>([](Channel& channel, const auto& contents) {
        return Answer{list_of(contents, [&](const SealedContent& content) {
          const auto datagram = channel.seal(content.is_control, content.bytes.bytes);
          return datagram ? Json(to_hex(*datagram)) : Json{};
        })};
      });
  operations["sealing.skip"] = channels.on<uint32_t>([](Channel& channel, uint32_t count) {
    channel.skip(count);
    return Answer{};
  });
  operations["sealing.open"] =
      channels.on<std::vector<Hex>>([](Channel& channel, const auto& datagrams) {
        return Answer{list_of(datagrams, [&](const Hex& datagram) {
          const std::optional<sealing::Opened> opened = channel.open(datagram.bytes);
          if (!opened) return Json{};
          return Json{{"control", opened->is_control}, {"bytes", to_hex(opened->content)}};
        })};
      });
}

Json event_to_json(const sealing::Event& event) {
  using enum sealing::Event::Kind;
  Json fields{{"peer", raw(event.peer)}};
  if (event.kind == connected) fields["key"] = to_json(event.key);
  if (event.kind == ended) {
    fields["cause"] = to_json(event.cause);
  } else {
    fields[event.kind == connected ? "greeting"
           : event.kind == moved   ? "path"
                                   : "bytes"] = to_hex(event.bytes);
  }
  constexpr std::array names{"connected", "packet", "message", "moved", "ended"};
  return {{names[raw(event.kind)], fields}};
}

// One or the other, and what it has done since its last report.
struct SealingSide {
  std::optional<sealing::Server> server;
  std::optional<sealing::Client> client;
  Json datagrams = Json::array();
  Json events = Json::array();

  sealing::Output output() {
    return {[this](const sealing::Path& path, ByteSpan bytes) {
              datagrams.push_back(
                  {{"path", to_hex({path.begin(), path.size()})}, {"bytes", to_hex(bytes)}});
            },
            [this](const sealing::Event& event) { events.push_back(event_to_json(event)); }};
  }
  Answer report() {
    return {{{"datagrams", std::exchange(datagrams, Json::array())},
             {"events", std::exchange(events, Json::array())}}};
  }
};

Answer open_sealing_server(const Handles<SealingSide>& sides, const std::string& handle,
                           const SealingServerSetup& setup, Time now) {
  if (setup.handshakes + setup.sessions >= sealing::slot_count) {
    return bad_request("its limits are too high");
  }
  SealingSide& side = sides.open(handle);
  side.server.emplace(
      KeyPair(as_secret(setup.secret)),
      sealing::ServerLimits{setup.unproved, setup.handshakes, setup.per_origin, setup.sessions},
      seeded_draws(setup.seed), side.output(), now);
  return {};
}

Answer open_sealing_client(const Handles<SealingSide>& sides, const std::string& handle,
                           const SealingClientSetup& setup) {
  std::optional<PublicKey> server;
  if ((!setup.server.bytes.empty() && !from_json(to_json(setup.server), server)) ||
      setup.greeting.bytes.size() > sealing::most_greeting_bytes) {
    return bad_request("its server's key or its greeting has the wrong length");
  }
  SealingSide& side = sides.open(handle);
  side.client.emplace(
      sealing::ClientSetup{KeyPair(as_secret(setup.secret)), server, setup.greeting.bytes},
      seeded_draws(setup.seed), side.output());
  return {};
}

Answer give_datagrams(SealingSide& side, Time now, const std::vector<CarriedDatagram>& datagrams) {
  for (const CarriedDatagram& one : datagrams) {
    sealing::Path path;
    if (one.path.bytes.size() > sealing::Path::max_size()) return bad_request("a path is too long");
    write_all(path, one.path.bytes);
    if (side.server) side.server->receive(path, one.origin, one.bytes.bytes, now);
    if (side.client) side.client->receive(one.bytes.bytes, now);
  }
  return side.report();
}

void add_side_operations(Operations& operations) {
  const Handles<SealingSide> sides;
  operations["sealing.server"] = taking<std::string, SealingServerSetup, Time>(
      [sides](const auto&... args) { return open_sealing_server(sides, args...); });
  operations["sealing.client"] = taking<std::string, SealingClientSetup, Time>(
      [sides](const std::string& handle, const SealingClientSetup& setup, Time /*now*/) {
        return open_sealing_client(sides, handle, setup);
      });
  operations["sealing.receive"] = sides.on<Time, std::vector<CarriedDatagram>>(give_datagrams);
  operations["sealing.update"] = sides.on<Time>([](SealingSide& side, Time now) {
    if (side.server) side.server->update(now);
    if (side.client) side.client->update(now);
    return side.report();
  });
  operations["sealing.send"] =
      sides.on<PeerId, Hex>([](SealingSide& side, PeerId peer, const Hex& packet) {
        if (side.server) side.server->send(peer, packet.bytes);
        if (side.client) side.client->send(packet.bytes);
        return side.report();
      });
  operations["sealing.close"] = sides.on<PeerId>([](SealingSide& side, PeerId peer) {
    if (side.server) side.server->close(peer);
    if (side.client) side.client->close();
    return side.report();
  });
}

}  // namespace

sealing::Draw seeded_draws(const PublicKey& seed) {
  return [seed, count = uint32_t{0}]() mutable {
    Bytes number;
    write_value(number, count++);
    return sealing::sha256({seed.bytes, number});
  };
}

Layer sealing_layer() {
  const auto add = [](OperationTable& table) {
    table.operations["sealing.public_key"] = taking<PublicKey>([](const PublicKey& secret) {
      return Answer{to_json(KeyPair(as_secret(secret)).public_key())};
    });
    table.operations["sealing.noise"] =
        taking<Hex, NoiseParty, NoiseParty, std::vector<Hex>>(run_noise);
    add_channel_operations(table.operations);
    add_side_operations(table.operations);
  };
  return {.name = "sealing", .order = 120, .add_operations = add};
}

}  // namespace actionnet::kit
