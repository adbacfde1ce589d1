#include "fuzzer/variation/required_packets.hpp"

#include <algorithm>

#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "adapter/layers/net/net_operations.hpp"

namespace actionnet::kit {
namespace {

// A server may forget a frame after 10 s, and the snapshot that it then sends times out 10 s later.
constexpr int64_t longest_server_us = 19 * second_us;
// A client stays in `syncing` for 30 s.
constexpr int64_t longest_client_us = 25 * second_us;
// With more than this in one step, a server may pace its packets.
constexpr size_t most_facts = 3000;

bool is_among(std::string_view kind, std::initializer_list<std::string_view> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

const std::string& kind_of_fact(const Json& fact) { return std::prev(fact.end()).key(); }

Json with_only(const Json& fact, std::initializer_list<const char*> keys) {
  Json fields = Json::object();
  for (const char* key : keys) fields[key] = member(fact.back(), key);
  return {{"peer", fact.front()}, {kind_of_fact(fact), fields}};
}

// A later fact of its kind, peer and `key` replaces an earlier one.
void keep_last(Json& some, const Json& fact, const char* key = "") {
  const auto earlier = std::find_if(some.begin(), some.end(), [&](const Json& other) {
    return other.front() == fact.front() && kind_of_fact(other) == kind_of_fact(fact) &&
           member(other.back(), key) == member(fact.back(), key);
  });
  if (earlier != some.end()) some.erase(earlier);
  some.push_back(fact);
}

// Each letter and note is sent once, so a pattern for it has a most.
Json counts_of(const std::vector<Json>& facts) {
  std::map<Json, int> counts;
  for (const Json& fact : facts) {
    if (is_among(kind_of_fact(fact), {"message", "note", "answers", "gone", "pass", "request"})) {
      ++counts[with_only(fact, {})];
    }
  }
  Json few = Json::array();
  for (const auto& [pattern, count] : counts) few.emplace_back(pattern)["most"] = count;
  return few;
}

// A connection that ends during an update need not acknowledge what arrived in it. [net.ending]
bool acknowledges_and_ends(const std::vector<Json>& facts) {
  std::set<Json> acknowledged;
  return std::ranges::any_of(facts, [&](const Json& fact) {
    if (is_among(kind_of_fact(fact), {"progress", "receipt"})) acknowledged.insert(fact.front());
    return fact.contains("goodbye") && acknowledged.contains(fact.front());
  });
}

Bytes bytes_given_in(const Json& datagram) {
  Hex hex;
  from_json(member(datagram, "bytes"), hex);
  return hex.bytes;
}

}  // namespace

bool gives_a_pong(const Step& step) {
  return step.op == "net.advance" &&
         std::any_of(step.args[2].begin(), step.args[2].end(), [](const Json& datagram) {
           const Bytes bytes = bytes_given_in(datagram);
           return !bytes.empty() && bytes[0] == packets::Pong::kind;
         });
}

bool RequiredPackets::follow(Step& step, const std::vector<Json>& facts, bool needs_rules) {
  if (step.op.ends_with(".server") || step.op.ends_with(".client")) {
    is_client_ = step.op.ends_with(".client");
    has_room_ = step.op.starts_with("rooms.");
    from_json(step.args.back(), now_us_);
  }
  if (step.op == "net.disconnect") members_.erase(peers_[step.args[1]].identity);
  if (step.op == "rooms.kick" || step.op == "net.kick" || step.op == "net.close") members_.clear();
  if (step.op != "net.advance") return is_about_a_member(step);

  Updates updates;
  from_json(step.args[1], updates);
  const int64_t gap_us = raw(updates.from) - now_us_;
  const int64_t step_us = gap_us + int64_t{updates.every} * (updates.count - 1);
  now_us_ += static_cast<uint32_t>(step_us);
  elapsed_us_ += step_us;
  is_updated_each_tick_ =
      is_updated_each_tick_ && std::max<int64_t>(gap_us, updates.every) <= 10'000;
  for (auto& [id, peer] : peers_) {
    peer.stream_allowance = std::min<int64_t>(peer.stream_allowance + step_us / 1000, 1000);
  }

  bool is_free = std::all_of(step.args[2].begin(), step.args[2].end(),
                             [this](const Json& datagram) { return hear(datagram); });
  is_free = is_free && facts.size() <= most_facts && !acknowledges_and_ends(facts) &&
            elapsed_us_ <= (is_client_ ? longest_client_us : longest_server_us) &&
            !(is_client_ && (!is_past_measuring_ || gives_a_pong(step)));
  Json rules{{"some", Json::array()},
             {"none", forbidden(facts, step.expected.ok)},
             {"few", counts_of(facts)}};
  for (const Json& fact : facts) {
    require(fact, rules["some"]);
    is_free = is_free && peers_[fact.front()].stream_allowance >= 0 &&
              !(fact.contains("snapshot") && member(fact.back(), "count") != 1);
  }
  const Json& stage = member(step.expected.ok, "stage");
  is_past_measuring_ = stage != "greeting" && stage != "measuring";
  if (!needs_rules) return true;
  for (const auto& rule : rules.items()) {
    if (!rule.value().empty()) step.packet_rules[rule.key()] = rule.value();
  }
  return is_free;
}

// False if what the packet does is for a policy or for chance to decide.
bool RequiredPackets::hear(const Json& datagram) {
  const Bytes bytes = bytes_given_in(datagram);
  Peer& peer = peers_[member(datagram, "peer")];
  if (const Result<RoomPacket> packet = decode_room_packet(bytes); packet && has_room_) {
    const auto* join = std::get_if<packets::Join>(&*packet);
    return join == nullptr || raw(join->identity) != 0;
  }
  const Result<Packet> packet = decode_packet(bytes);
  if (!packet) return true;
  if (is_one_of<packets::Goodbye>(*packet)) members_.erase(peer.identity);
  if (const auto* inputs = std::get_if<packets::Inputs>(&*packet)) {
    const uint16_t ack = raw(inputs->ack);
    if (static_cast<int16_t>(ack - peer.ack.value_or(ack)) < 0) peer.has_gone_back = true;
    peer.ack = ack;
  }
  // How far a client will follow a snapshot depends on its lead. [net.assembly]
  if (const auto* snapshot = std::get_if<packets::Snapshot>(&*packet)) {
    if (!first_snapshot_) first_snapshot_ = raw(snapshot->tick);
    const int64_t ahead = ticks_between(Tick{*first_snapshot_}, snapshot->tick);
    return ahead < 1 << 19 || ahead > 1 << 22;
  }
  // Which tick answers a resync is the server's choice. [net.resync]
  return is_client_ || !is_one_of<packets::Resync>(*packet);
}

void RequiredPackets::require(const Json& fact, Json& some) {
  const std::string& kind = kind_of_fact(fact);
  const Json& fields = fact.back();
  Peer& peer = peers_[fact.front()];
  if (kind == "stream") peer.stream_allowance -= std::ssize(dump(member(fields, "bytes"))) / 2;
  if (kind == "pass") peer.identity = member(fields, "identity");
  if (kind == "pass") members_.insert(peer.identity);
  if (kind == "goodbye") members_.erase(peer.identity);

  if (is_among(kind, {"welcome", "refusal", "spawned", "hash", "pass", "gone", "round", "message",
                      "answers", "note", "request"})) {
    if (std::find(some.begin(), some.end(), fact) == some.end()) some.push_back(fact);
  } else if (kind == "pong") {
    some.push_back(is_client_ ? with_only(fact, {"heard", "ahead", "missed"})
                              : with_only(fact, {"heard", "tick", "part", "ahead", "missed"}));
  } else if (kind == "goodbye" && !std::exchange(peer.was_dropped, true)) {
    some.push_back(with_only(fact, {"reason"}));
  } else if (kind == "member") {
    // Changes that come together may be sent as one letter or as several.
    keep_last(some, fact, "identity");
  } else if (kind == "progress" || kind == "receipt") {
    keep_last(some, fact);
  } else if (kind == "state" && peer.states.insert(member(fields, "tick").get<uint32_t>()).second) {
    const bool has_settled_baseline = is_updated_each_tick_ && !peer.has_gone_back;
    keep_last(some, has_settled_baseline ? fact : with_only(fact, {"tick", "hash"}));
  }
}

// For each kind of fact that only an event causes, the peers that must not get it in this step.
Json RequiredPackets::forbidden(const std::vector<Json>& facts, const Json& report) const {
  std::vector<const char*> kinds{"pong", "goodbye"};
  if (is_client_ && member(report, "desyncs") == 0) kinds.push_back("resync");
  if (is_client_ && has_room_) kinds.push_back("request");
  if (!is_client_) kinds.insert(kinds.end(), {"welcome", "refusal", "spawned", "state"});
  if (!is_client_ && has_room_) kinds.insert(kinds.end(), {"pass", "gone", "round", "answers"});
  if (has_room_) kinds.insert(kinds.end(), {"message", "note"});

  Json none = Json::array();
  for (const std::string kind : kinds) {
    Json patterns = Json::array();
    for (const auto& [id, peer] : peers_) {
      const auto is_such = [&, &to = id](const Json& fact) {
        return fact.front() == to && fact.contains(kind);
      };
      const bool may_repeat =
          (kind == "goodbye" && peer.was_dropped) || (kind == "state" && !peer.states.empty());
      if (may_repeat || std::any_of(facts.begin(), facts.end(), is_such)) continue;
      patterns.push_back({{"peer", id}, {kind, Json::object()}});
    }
    if (patterns.size() == peers_.size()) patterns = Json::array({{{kind, Json::object()}}});
    none.insert(none.end(), patterns.begin(), patterns.end());
  }
  return none;
}

// The operations that name a member are for one who is there.
bool RequiredPackets::is_about_a_member(const Step& step) const {
  if (step.op == "rooms.seen") {
    return is_updated_each_tick_ && members_.contains(step.args[1]) &&
           std::all_of(peers_.begin(), peers_.end(), [&](const auto& peer) {
             return peer.second.identity != step.args[1] ||
                    (!peer.second.was_dropped && !peer.second.states.empty());
           });
  }
  return (step.op != "rooms.kick" && step.op != "rooms.watch") ||
         std::any_of(peers_.begin(), peers_.end(),
                     [&](const auto& peer) { return peer.second.identity == step.args[1]; });
}

}  // namespace actionnet::kit
