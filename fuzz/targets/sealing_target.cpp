// A sealing server and its client, with the input as the network between them.

#include <set>

#include "actionnet/internal/sealing/enet_mismatch.hpp"
#include "actionnet/internal/sealing/sealing_client.hpp"
#include "actionnet/internal/sealing/sealing_server.hpp"
#include "targets/chunks.hpp"

namespace actionnet::kit::targets {
namespace {

// A chunk is one of these, a byte that picks a side and a path, a number, and bytes.
enum class PathMove : uint8_t {
  deliver,  ///< All that the side has been sent.
  wait,     ///< 50 ms times the number.
  replay,   ///< The datagram from that many ago, with the bytes XORed into it.
  forge,    ///< The bytes as a datagram.
  send,     ///< The side seals the bytes as a packet.
  control,  ///< The side seals them as a control message.
};
constexpr int path_move_count = raw(PathMove::control) + 1;

// Findings must repeat, so nothing is random.
sealing::Draw counting_from(uint8_t first) {
  return [first, count = uint8_t{}]() mutable {
    Secret secret;
    secret.bytes.fill(first);
    secret.bytes[1] = ++count;
    return secret;
  };
}

class SealedPair {
 public:
  void make(const Bytes& chunk) {
    ByteReader in(chunk);
    const auto move = static_cast<PathMove>(in.read<uint8_t>() % path_move_count);
    const auto where = in.read<uint8_t>();
    const auto number = in.read<uint8_t>();
    Bytes bytes;
    write_all(bytes, in.take(in.remaining()));
    const bool is_server = where % 2 == 1;
    if (move == PathMove::deliver) {
      for (const Bytes& one : std::exchange(flying_[is_server], {})) give(where, one);
    }
    if (move == PathMove::wait) wait(number * 50 * millisecond_us);
    if (move == PathMove::replay && !history_.empty()) {
      Bytes changed = history_[history_.size() - 1 - number % history_.size()];
      for (size_t i = 0; i < std::min(changed.size(), bytes.size()); ++i) changed[i] ^= bytes[i];
      give(where, changed);
    }
    if (move == PathMove::forge) give(where, bytes);
    if (move < PathMove::send) return;
    if (move == PathMove::send) unheard_[!is_server].insert(bytes);
    const bool is_control = move == PathMove::control;
    is_server ? server_.send(PeerId{2}, bytes, is_control) : client_.send(bytes, is_control);
  }

 private:
  void wait(int32_t duration_us) {
    now_ = Time{raw(now_) + static_cast<uint32_t>(duration_us)};
    client_.update(now_);
    server_.update(now_);
  }

  void give(uint8_t where, const Bytes& datagram) {
    expect(sealing::answer_enet_client(datagram).size() <= datagram.size(),
           "an ENet notice amplifies nothing");
    if (where % 2 == 0) return client_.receive(sealing::from_udp_server(datagram), now_);
    const sealing::Path path{static_cast<uint8_t>(where / 64)};
    credit_[path[0]] += std::ssize(datagram);
    server_.receive(path, Origin{path[0]}, datagram, now_);
  }

  sealing::Output output_of(bool is_server) {
    const auto send = [this, is_server](const sealing::Path& path, std::span<const uint8_t> bytes) {
      flying_[!is_server].push_back(history_.emplace_back(bytes.begin(), bytes.end()));
      const sealing::Session* session = is_server ? server_.session_of(PeerId{2}) : nullptr;
      if (!is_server || (session != nullptr && session->path == path)) return;
      credit_[path[0]] -= std::ssize(bytes);
      expect(credit_[path[0]] >= 0, "a path that is not proved is sent no more than it has sent");
    };
    const auto report = [this, is_server](const sealing::Event& event) {
      if (event.kind == sealing::Event::Kind::connected) {
        expect(event.key == keys_[!is_server].public_key(), "only the real key is proved");
      }
      if (event.kind != sealing::Event::Kind::packet) return;
      expect(!unheard_[is_server].extract({event.bytes.begin(), event.bytes.end()}).empty(),
             "a packet that arrives was sent, and arrives once");
    };
    return {send, report};
  }

  // Each pair is the client's and then the server's.
  const std::array<KeyPair, 2> keys_{KeyPair(counting_from(1)()), KeyPair(counting_from(2)())};
  std::array<Chunks, 2> flying_;
  std::array<std::multiset<Bytes>, 2> unheard_;
  Chunks history_;
  std::array<int64_t, 4> credit_{};  // By path.
  Time now_{};
  sealing::Client client_{{keys_[0]}, counting_from(3), output_of(false)};
  sealing::Server server_{keys_[1], {2, 6, 2, 2}, counting_from(4), output_of(true), now_};
};

void run_sealing(const Bytes& input) {
  SealedPair pair;
  for (const Bytes& chunk : split(input)) pair.make(chunk);
}

Bytes any_path_move(Rng& rng) {
  const auto byte = [&](int32_t most) { return static_cast<uint8_t>(rng.between(0, most)); };
  Bytes chunk{rng.one_in(3) ? raw(PathMove::deliver) : byte(path_move_count - 1),
              byte(rng.one_in(4) ? 255 : 1), byte(6)};
  if (rng.one_in(20)) write_all(chunk, sealing::to_udp_server(sealing::unacceptable_hello()));
  for (int left = rng.between(-3, 9); left > 0; --left) chunk.push_back(byte(6));
  return chunk;
}

Bytes mutate_sealing(Rng& rng, const Bytes& input, const Change& change) {
  return changed_chunks(rng, input, change, [&] { return any_path_move(rng); });
}

}  // namespace

Target sealing_target() {
  return {"sealing", 4096, run_sealing, mutate_sealing,
          [] { return invented_seeds(any_path_move); }};
}

}  // namespace actionnet::kit::targets
