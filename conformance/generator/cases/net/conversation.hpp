#pragma once

// Scripts one side of a conversation with a port, for the net layer's cases. A script may rely only
// on what spec/net.md requires, so that a port with another policy passes too. In the layers tuning
// and links, the side is made under that layer's policy, and every packet that the reference sends
// becomes a rule.

#include <stdexcept>
#include <string_view>
#include <vector>

#include "actionnet/internal/net/sequence_adjuster.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "adapter/layers/links/links_operations.hpp"
#include "adapter/layers/net/net_operations.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"
#include "runner/judging/packet_rules.hpp"

namespace actionnet::kit {

/// A pattern for the facts of a kind, to one peer.
inline Json fact(uint32_t peer, const char* kind, Json fields = Json::object()) {
  return {{"peer", peer}, {kind, std::move(fields)}};
}
inline Json anything_to(uint32_t peer) { return {{"peer", peer}}; }
inline Json between(int64_t low, int64_t high) { return {{"between", {low, high}}}; }

inline Json at_most(int count, Json pattern) {
  pattern["most"] = count;
  return pattern;
}

/// With so many static bodies that a whole snapshot has four fragments for each 200.
State with_level(State state, int bodies);
inline State with_four_fragments(State state) { return with_level(std::move(state), 200); }

/// Leaves in the expected report of a `net.advance` only what is settled. Under a policy that
/// includes each packet, which the judge must just have been shown.
void keep_what_is_settled(Step& step, const PacketJudge& judge, bool is_under_policy);

/// The reference does not pass the step that was recorded last.
struct BrokenRule : std::logic_error {
  using std::logic_error::logic_error;
};

struct Rules {
  std::vector<Json> some;
  std::vector<Json> none;
  std::vector<Json> all;
  std::vector<Json> few;
};

/// What a side of the links layer is opened with.
struct AdaptiveSetup {
  LinkSetup server;
  DelayLimits delay;
  int32_t history = 0;
  /// That the other side has, if a script plays it.
  uint32_t features = links_extension.bit;
};

class Conversation {
 public:
  /// How often the port is updated.
  int32_t step_ms = 10;

  /// The port is given it before the next `wait`.
  void say(uint32_t peer, const Packet& packet, Origin origin = Origin::loopback) {
    say(peer, encode_packet(packet), origin);
  }
  void say(uint32_t peer, Bytes bytes, Origin origin = Origin::loopback) {
    said_.push_back({PeerId{peer}, origin, {std::move(bytes)}});
  }

  /// The same, behind a stamp.
  void say(uint32_t peer, const Stamp& stamp, Bytes bytes = {}) {
    insert_stamp(bytes, 0, stamp);
    say(peer, std::move(bytes));
  }

  /// The packets come a step from now, and the last update is `duration_ms` from now. Gives the
  /// report. Throws BrokenRule. Each fact of the kind `pinned` that the
  /// reference gives becomes a rule too.
  const Json& wait(int32_t duration_ms, Rules rules = {}, const char* pinned = nullptr);
  /// So much time passes with no update.
  void freeze(int32_t duration_ms) { now_ = time_from_us(raw(now_) + 1000 * duration_ms); }
  /// The next packets come at the very time of the last update.
  void answer_at_once() { freeze(-step_ms); }
  /// Decoded, from the last `wait`.
  const std::vector<Json>& packets_sent() const { return judge_.packets(); }
  void ask(std::string_view op, const auto&... args) { recorder_.step(op, "n", args...); }

 protected:
  uint32_t features = 0;  ///< For the script's hellos or its welcome.

  Conversation(Recorder& recorder, Time now, GameId game = drill_id())
      : recorder_(recorder), now_(now), game_(std::move(game)) {
    recorder.begin_case();
  }
  void open(const std::string& op, const AdaptiveSetup& adaptive, const auto&... args) {
    features = is_adaptive() ? adaptive.features : 0;
    if (is_adaptive() && op == "net.server") {
      ask("links.server", game_, args..., adaptive.server, now_);
    } else if (is_adaptive()) {
      ask("links.client", game_, adaptive.delay, adaptive.history, now_);
    } else if (is_under_policy()) {
      ask("tuning" + op.substr(op.find('.')), std::string(tuning_policy), game_, args..., now_);
    } else if (recorder_.layer() == "shapes") {
      if (op == "net.server") features = second_revision_extension.bit;
      ask("shapes" + op.substr(op.find('.')), game_, args..., now_);
    } else {
      ask(op, game_, args..., now_);
    }
    judge_.check(recorder_.group().cases.back().back(), {});
  }

 private:
  bool is_under_policy() const { return has_policy(recorder_.layer()); }
  bool is_adaptive() const { return recorder_.layer() == "links"; }

  Recorder& recorder_;
  Time now_;
  GameId game_;
  std::vector<Datagram> said_;
  PacketJudge judge_;
};

}  // namespace actionnet::kit
