#pragma once

// What the conversations with a client share.

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "generator/cases/net/conversation.hpp"

namespace actionnet::kit {

inline Json sent(const char* kind, Json fields = Json::object()) {
  return fact(1, kind, std::move(fields));
}
inline Json sent_goodbye(const char* reason) { return sent("goodbye", {{"reason", reason}}); }
inline Json sent_ack(Tick tick) { return sent("inputs", {{"ack", raw(shorten(tick))}}); }
inline Json sent_progress(Tick tick, int have, const char* bits = "") {
  return sent("progress", {{"tick", raw(tick)}, {"have", have}, {"bytes", bits}});
}
inline const Rules silence{{}, {anything_to(1)}};

/// Plays the server, of a match in which the client has seat 2 and player 1 now and then fires. Its
/// ticks are counted from the client's first.
class ScriptedServer : public Conversation {
 public:
  explicit ScriptedServer(Recorder& recorder, Replication replication = Replication::state,
                          const State& first = two_players(Tick{1000}),
                          const AdaptiveSetup& adaptive = {})
      : Conversation(recorder, Time{UINT32_MAX - 350'000}),
        replication_(replication),
        states_{first} {
    open("net.client", adaptive);
  }

  Tick at(int32_t index) const { return tick_after(states_[0].tick, index); }
  void tell(const Packet& packet) { say(1, packet); }
  void welcome() {
    tell(packets::Welcome{
        .features = features, .challenge = 0xFEEDC0DE, .replication = replication_});
  }
  void answer(uint16_t heard, uint8_t ahead = 0) {
    tell(packets::Pong{pongs_++, heard, at(0), 0, 0, ahead});
  }

  /// By then any client has sent 6 pings, and none has sent 256.
  void wait_for_pings() { wait(300, {{sent("ping", {{"sequence", 5}})}}); }
  void reach_spawning() {
    wait_for_pings();
    welcome();
    for (uint16_t heard = 0; heard < 5; ++heard) answer(heard);
    wait(10);
  }
  void reach_syncing() {
    reach_spawning();
    tell(packets::Spawned{two});
    tell_snapshot(0, 0);
    wait(10, {{sent_progress(at(0), 1)}});
  }
  void reach_playing() {
    reach_syncing();
    answer(5, 9);
    wait(10);
  }

  /// A baseline equal to `index` means none. `flaw` is added to the hash.
  Bytes content_of(int32_t index, int32_t baseline, uint32_t flaw = 0) {
    play_to(index);
    std::vector<TimedEffect> effects = effects_;
    std::erase_if(effects, [&](const TimedEffect& timed) {
      return ticks_between(at(baseline), timed.tick) <= 0 ||
             ticks_between(timed.tick, at(index)) < 0;
    });
    BitWriter bits;
    write_snapshot(bits, baseline == index ? nullptr : &states_[baseline], states_[index],
                   hash_state(states_[index]) + flaw, effects,
                   SectionTable({states_[0].world.settings.solver}));
    return bits.bytes();
  }
  void tell_fragment(int32_t index, int32_t baseline, const Bytes& content, uint16_t fragment = 0) {
    const auto rest = std::span(content).subspan(fragment * limits::fragment_bytes);
    const auto count = static_cast<uint16_t>(div_ceil(std::ssize(content), limits::fragment_bytes));
    tell(packets::Snapshot{at(index), static_cast<uint16_t>(index - baseline), fragment, count,
                           rest.first(std::min(rest.size(), limits::fragment_bytes))});
  }
  void tell_snapshot(int32_t index, int32_t baseline, uint32_t flaw = 0) {
    tell_fragment(index, baseline, content_of(index, baseline, flaw));
  }

  void tell_frames(int32_t base, int32_t last, const Bytes& tail = {}) {
    play_to(last);
    std::vector<SeatInput> held;
    held_inputs(states_[base], held);
    Bytes bits =
        encode_frames(drill().schema(), std::span(frames_).subspan(base, last - base), held);
    bits.insert(bits.end(), tail.begin(), tail.end());
    tell(packets::Frames{shorten(at(base)), static_cast<uint8_t>(last - base), {bits}});
  }
  void tell_hash(int32_t index, uint32_t flaw = 0) {
    play_to(index);
    tell(packets::Hash{at(index), hash_state(states_[index]) + flaw});
  }

 private:
  void play_to(int32_t index) {
    for (WorldManager match(drill(), states_.back()); std::ssize(states_) <= index;
         states_.push_back(match.state())) {
      const auto count = static_cast<int32_t>(states_.size());
      const Input input{count % 36 == 3 ? bit_of(drill().fire) : 0,
                        {static_cast<int16_t>(count / 7 % 3 - 1)}};
      frames_.push_back(count % 5 == 0 ? Frame{} : Frame{.inputs = {{one, input}}});
      for (const Effect& effect : match.step(frames_.back()).effects) {
        effects_.push_back({match.state().tick, effect});
      }
    }
  }

  Replication replication_;
  std::vector<State> states_;
  std::vector<Frame> frames_;
  std::vector<TimedEffect> effects_;
  uint16_t pongs_ = 0;
};

}  // namespace actionnet::kit
