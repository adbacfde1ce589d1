// The sealing layer's cases for Noise, and for a channel by itself.

#include "generator/builtin_cases.hpp"
#include "generator/cases/sealing/sealed_peers.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t epoch_size = 65'536;

void add_noise_cases(Recorder& recorder) {
  Rng rng = recorder.begin_group("public-key", "X25519 clamps any 32 bytes.", {"sealing.noise"});
  PublicKey ones;
  ones.bytes.fill(0xFF);
  for (const PublicKey& secret : {any_key(rng), PublicKey{}, ones}) {
    recorder.begin_case("sealing.public_key", secret);
  }

  rng = recorder.begin_group("handshake",
                             "The prologue and each payload are hashed, even when they are empty, "
                             "and each direction has its own key and counter.",
                             {"sealing.noise"});
  const Bytes own_prologue(sealing::prologue().begin(), sealing::prologue().end());
  for (const auto& [prologue, sizes] : {std::pair{own_prologue, std::vector{0, 2, 0}},
                                        {Bytes{}, {3, 0, 64, 0, 17, 1, 130}},
                                        {Bytes(100, 0xC3), {1, 1, 1, 1}}}) {
    const std::array parties{NoiseParty{any_key(rng), any_key(rng)},
                             NoiseParty{any_key(rng), any_key(rng)}};
    std::vector<Hex> payloads;
    for (const int size : sizes) payloads.push_back({Bytes(size, static_cast<uint8_t>(size))});
    recorder.begin_case("sealing.noise", Hex{prologue}, parties[0], parties[1], payloads);
  }
}

// The datagrams with those counters, from a peer whose channel is the mirror of `setup`.
std::vector<Hex> datagrams_for(const ChannelSetup& setup, const std::vector<int64_t>& counters) {
  std::vector<Hex> datagrams;
  for (const int64_t counter : counters) {
    const int64_t first = setup.received / epoch_size * epoch_size;
    sealing::Channel peer({as_secret(setup.receiving)}, setup.slot, first);
    peer.skip(counter - first);
    const Bytes content{static_cast<uint8_t>(counter)};
    const sealing::ByteSpan sealed = peer.seal(counter % 3 == 0, content).value();
    datagrams.push_back({{sealed.begin(), sealed.end()}});
  }
  return datagrams;
}

void add_sealing_sends(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "seal", "The header is authenticated, and what is too long uses no counter.",
      {"sealing.data"});
  const std::vector<SealedContent> few{{false, {{1}}}, {true, {}}, {false, {{2, 3}}}};
  for (const uint16_t slot : std::initializer_list<uint16_t>{0, 255, 256, 8191}) {
    recorder.begin_case("sealing.channel", "c", ChannelSetup{any_key(rng), {}, slot});
    recorder.step("sealing.seal", "c", few);
  }
  recorder.begin_case("sealing.channel", "c", ChannelSetup{any_key(rng), {}, 1});
  recorder.step("sealing.seal", "c",
                std::vector<SealedContent>{{false, {Bytes(1161, 1)}}, {false, {Bytes(1160, 2)}}});

  rng = recorder.begin_group("counters", "The nonce has all of the counter, which ends at 2^48.",
                             {"sealing.data", "sealing.rekey"});
  for (const int bits : {8, 16, 31, 32, 48}) {
    recorder.begin_case("sealing.channel", "c",
                        ChannelSetup{any_key(rng), {}, 9, (int64_t{1} << bits) - 2});
    recorder.step("sealing.seal", "c", few);
  }

  rng = recorder.begin_group("epochs", "Each epoch that is passed replaces the key once.",
                             {"sealing.rekey"});
  recorder.begin_case("sealing.channel", "c", ChannelSetup{any_key(rng), {}, 9});
  for (const int64_t count : {epoch_size - 2, 3 * epoch_size, int64_t{5}}) {
    recorder.step("sealing.skip", "c", count);
    recorder.step("sealing.seal", "c", few);
  }
}

void add_sealing_opens(Recorder& recorder) {
  Rng rng(0);
  const auto open = [&](int64_t received, std::vector<int64_t> counters) {
    const ChannelSetup setup{any_key(rng), any_key(rng), 300, 0, received};
    for (int64_t& counter : counters) counter += received;
    recorder.begin_case("sealing.channel", "c", setup);
    recorder.step("sealing.open", "c", datagrams_for(setup, counters));
  };
  rng = recorder.begin_group(
      "window", "Each counter is accepted once, in any order, within 1024 of the newest.",
      {"sealing.replay"});
  open(0, {3, 1, 3, 0, 1, 2, 4, 0});
  open(0, {1030, 6, 7, 7, 1031, 8, 9, 2054, 1030, 1031, 1032});
  open(0, {5, 6, 1029, 1030, 9000, 8197, 8198, 7977, 7976});
  open(0, {65'536, 65'535, 0});
  open(5000, {-1, -1024, 64'512, 64'511});
  open((int64_t{1} << 32) - 2, {2, 0, 1, 3, 1});

  rng = recorder.begin_group("window-across-epochs",
                             "A late datagram of the epoch before still opens, and a forged one of "
                             "the next epoch changes no key.",
                             {"sealing.rekey", "sealing.replay"});
  open(epoch_size - 3, {3, 2, 1024, 1, 0, 1026, 4});
  open(epoch_size - 3, {60'000, 120'000, 180'000, 179'999, 196'612, 196'610});
  const ChannelSetup setup{any_key(rng), any_key(rng), 4097, 0, epoch_size - 9};
  std::vector<Hex> forged =
      datagrams_for(setup, {epoch_size + 2000, epoch_size - 9, epoch_size + 2000});
  forged[0].bytes.back() ^= 1;
  recorder.begin_case("sealing.channel", "c", setup);
  recorder.step("sealing.open", "c", forged);

  rng = recorder.begin_group("changed",
                             "No bit of a datagram can be changed, and none can be added or cut.",
                             {"sealing.replay", "sealing.datagrams"});
  const ChannelSetup fresh{any_key(rng), any_key(rng), 4097};
  const Bytes genuine = datagrams_for(fresh, {1})[0].bytes;
  std::vector<Hex> changed{{}, {{genuine.begin(), genuine.end() - 1}}, {genuine}};
  changed.back().bytes.push_back(0);
  for (const size_t bit : {0, 4, 5, 6, 7, 8, 15, 16, 31, 32, 40, 167}) {
    changed.push_back({genuine});
    changed.back().bytes[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
  }
  changed.push_back(datagrams_for({{}, fresh.receiving, 4098}, {1})[0]);
  changed.push_back(datagrams_for({{}, fresh.sending, 4097}, {1})[0]);
  changed.push_back({genuine});
  recorder.begin_case("sealing.channel", "c", fresh);
  recorder.step("sealing.open", "c", changed);
}

}  // namespace

void add_sealing_channel_cases(VectorFiles& files) {
  add_files(files, "sealing",
            {{"noise", add_noise_cases}, {"seal", add_sealing_sends}, {"open", add_sealing_opens}});
}

}  // namespace actionnet::kit
