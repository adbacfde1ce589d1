#pragma once

// What the conversations with a server share.

#include "actionnet/internal/net/timing.hpp"
#include "generator/cases/net/conversation.hpp"

namespace actionnet::kit {

inline constexpr uint32_t challenge = 0xC0FFEE42;

/// Plays the clients. The server's clock begins shortly before it wraps.
class ScriptedClients : public Conversation {
 public:
  explicit ScriptedClients(Recorder& recorder, Replication replication = Replication::state,
                           uint8_t interval = 2, const State& start = *start_match(drill()),
                           const Game& game = drill(), const AdaptiveSetup& adaptive = {})
      : Conversation(recorder, Time{UINT32_MAX - 150'000}, id_of(game.schema())),
        schema_(game.schema()),
        tick_(start.tick) {
    open("net.server", adaptive, Hex{encode_state(start)},
         ServerSetup{replication, interval, challenge});
  }

  /// The server's, at the last report.
  Tick tick(int32_t later = 0) const { return tick_after(tick_, later); }
  const std::string& hash() const { return hash_; }

  void wait(int32_t duration_ms, const Rules& rules = {}) {
    const Json& report = Conversation::wait(duration_ms, rules);
    from_json(report["tick"], tick_);
    from_json(report["hash"], hash_);
  }
  /// Until the server has run exactly that tick, which a step of 10 ms cannot pass.
  void wait_for(Tick goal) {
    while (tick_ != goal) {
      wait(std::max(ticks_between(tick_, goal) * 16 / step_ms - 2, 1) * step_ms);
    }
  }

  void greet(uint32_t peer, Origin origin = Origin::loopback) {
    say(peer, packets::Hello{.features = features, .schema = hash_schema(schema_)}, origin);
  }
  void ask_for_seat(uint32_t peer) {
    greet(peer);
    say(peer, packets::Spawn{challenge});
  }
  /// Gives the tick of its whole snapshot.
  Tick join(uint32_t peer) {
    const Tick first = tick(1);
    ask_for_seat(peer);
    wait(50, {{fact(peer, "state", {{"tick", raw(first)}, {"baseline", "none"}})}});
    say(peer, packets::Progress{first, 0, 1});
    return first;
  }

  void send_inputs(uint32_t peer, uint16_t sequence, Tick ack, Tick last = {},
                   const std::vector<Input>& inputs = {}) {
    InputRun run;
    for (const Input& input : inputs) run.push_back(input);
    BitWriter bits;
    write_inputs(bits, schema_, run);
    say(peer, packets::Inputs{sequence,
                              shorten(ack),
                              shorten(last),
                              static_cast<uint8_t>(inputs.size()),
                              {bits.bytes()}});
  }

 private:
  const Schema& schema_;
  Tick tick_;
  std::string hash_;
};

inline Json refusal_for(uint32_t peer, const char* reason) {
  return fact(peer, "refusal", {{"reason", reason}});
}
inline Json goodbye_for(uint32_t peer, const char* reason) {
  return fact(peer, "goodbye", {{"reason", reason}});
}
inline Json baseline_of(uint32_t peer, Tick baseline) {
  return fact(peer, "state", {{"baseline", raw(baseline)}});
}
inline Json base_of(uint32_t peer, Tick base) {
  return fact(peer, "frames", {{"base", raw(shorten(base))}});
}
inline Json whole_for(uint32_t peer) { return fact(peer, "snapshot", {{"age", 0}}); }

inline State drill_at(Tick tick) {
  State state = *start_match(drill());
  state.tick = tick;
  return state;
}

inline const Input firing{bit_of(Button{0}), {30, -1}};
inline const Input braking{bit_of(Button{1})};

}  // namespace actionnet::kit
