#include "runner/judging/packet_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "actionnet/internal/net/links/stamp.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "adapter/layers/shapes/side_operations.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

using Facts = std::vector<Json>;

bool fits_pattern(const Json& pattern, const Json& value) {
  if (pattern.is_array()) {
    return value.is_array() &&
           std::equal(pattern.begin(), pattern.end(), value.begin(), value.end(), fits_pattern);
  }
  if (!pattern.is_object()) return !first_mismatch({pattern}, {value});
  if (const Json& range = member(pattern, "between"); range.is_array() && range.size() == 2) {
    return value.is_number() && value >= range[0] && value <= range[1];
  }
  const auto items = pattern.items();
  return value.is_object() && std::all_of(items.begin(), items.end(), [&](const auto& item) {
           return fits_pattern(item.value(), member(value, item.key()));
         });
}

// The facts that have the pattern's kind and peer, whatever else they say.
Facts facts_like(Json pattern, const Facts& facts) {
  for (Json& value : pattern) {
    if (value.is_object()) value = Json::object();
  }
  Facts like;
  std::copy_if(facts.begin(), facts.end(), std::back_inserter(like),
               [&](const Json& fact) { return fits_pattern(pattern, fact); });
  return like;
}

std::string kinds_in(const Facts& facts) {
  std::map<std::string, size_t> counts;
  for (const Json& fact : facts) {
    if (fact.contains("packet")) continue;
    ++counts[fmt::format("{} to peer {}", std::prev(fact.end()).key(), dump(fact.front()))];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) parts.push_back(fmt::format("{} × {}", count, kind));
  return parts.empty() ? "it sent nothing" : fmt::format("it sent only {}", fmt::join(parts, ", "));
}

std::string in_brief(const Json& json) { return printable(dump(json), 400); }

std::optional<Mismatch> first_breach(const Json& rules, const Facts& facts) {
  for (const Json& pattern : member(rules, "some")) {
    const Facts like = facts_like(pattern, facts);
    if (std::any_of(like.begin(), like.end(),
                    [&](const Json& fact) { return fits_pattern(pattern, fact); })) {
      continue;
    }
    return Mismatch{"packets", "some " + in_brief(pattern),
                    like.empty() ? printable(kinds_in(facts))
                                 : fmt::format("none among {} of that kind; the last is {}",
                                               like.size(), in_brief(like.back()))};
  }
  for (Json pattern : member(rules, "few")) {
    const Json most = member(pattern, "most");
    pattern.erase("most");
    const auto count = std::count_if(facts.begin(), facts.end(),
                                     [&](const Json& fact) { return fits_pattern(pattern, fact); });
    if (most < count) {
      return Mismatch{"packets", fmt::format("at most {} of {}", dump(most), in_brief(pattern)),
                      std::to_string(count)};
    }
  }
  for (const bool must_fit : {false, true}) {
    for (const Json& pattern : member(rules, must_fit ? "all" : "none")) {
      for (const Json& fact : facts_like(pattern, facts)) {
        if (fits_pattern(pattern, fact) == must_fit) continue;
        return Mismatch{"packets", (must_fit ? "of its kind, only " : "no ") + in_brief(pattern),
                        in_brief(fact)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Mismatch> first_out_of_line(const Json& patterns, const Facts& packets) {
  const auto [pattern, packet] =
      std::mismatch(patterns.begin(), patterns.end(), packets.begin(), packets.end(), fits_pattern);
  if (pattern == patterns.end() && packet == packets.end()) return std::nullopt;
  return Mismatch{fmt::format("packets[{}]", packet - packets.begin()),
                  pattern == patterns.end() ? "no more packets" : in_brief(*pattern),
                  packet == packets.end() ? "no more packets" : in_brief(*packet)};
}

}  // namespace

std::string packets_given_by(const Step& step) {
  constexpr size_t most_shown = 12;
  if (step.op != "net.advance" || step.args.size() < 3) return {};
  std::vector<std::string> lines;
  for (const Json& given : step.args[2]) {
    if (lines.size() == most_shown) {
      lines.push_back(fmt::format("and {} more", step.args[2].size() - most_shown));
      break;
    }
    Hex hex;
    from_json(member(given, "bytes"), hex);
    const auto shown = [](const auto& packet) {
      return packet ? dump(to_json(*packet)) : packet.error().message;
    };
    std::span<const uint8_t> bytes = hex.bytes;
    const std::optional<Stamp> stamp = take_stamp(bytes);
    std::string text = stamp ? dump({{"stamp", to_json(stamp)}}) + " " : "";
    if (!stamp || !bytes.empty()) {
      text += rooms_extension.has_packet(bytes) ? shown(decode_room_packet(bytes))
                                                : shown(decode_packet(bytes));
    }
    lines.push_back(printable(fmt::format("from peer {}: {}", dump(member(given, "peer")), text),
                              stamp ? 260 : 160));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

bool are_packet_rules(const Json& rules) {
  const auto is_rule = [](const auto& item) {
    const Json& patterns = item.value();
    return (item.key() == "some" || item.key() == "none" || item.key() == "all" ||
            item.key() == "few" || item.key() == "exactly") &&
           patterns.is_array() &&
           std::all_of(patterns.begin(), patterns.end(),
                       [](const Json& pattern) { return pattern.is_object(); });
  };
  const auto items = rules.items();
  return rules.is_object() && std::all_of(items.begin(), items.end(), is_rule);
}

std::optional<Mismatch> PacketJudge::check(const Step& step, const Answer& answer) {
  const bool opens_a_server = step.op.ends_with(".server");
  const size_t place_of_game = step.op.starts_with("tuning.") ? 2 : 1;
  if (GameId id; (opens_a_server || step.op.ends_with(".client")) &&
                 step.args.size() > place_of_game && from_json(step.args[place_of_game], id)) {
    const Games games =
        step.op.starts_with("shapes.") ? Games{&second_revision_drill()} : with_sample_games({});
    if (const Game* game = find_game(games, id.name)) {
      sides_.insert_or_assign(step.args[0],
                              PacketTracker(*game, opens_a_server, step.op.starts_with("links.")));
    }
  }
  if (step.packet_rules.is_null()) return std::nullopt;
  const auto side = step.args.empty() ? sides_.end() : sides_.find(step.args[0]);
  if (side == sides_.end()) {
    return Mismatch{"packets", "rules for a server or a client of a sample game",
                    "the vector has made none"};
  }

  const Json& packets = member(answer.ok, "packets");
  std::vector<Datagram> sent;
  if (!read_packets(packets, sent)) {
    return Mismatch{"packets", R"(a list of {"peer": number, "bytes": hex})", in_brief(packets)};
  }
  facts_.clear();
  packets_.clear();
  for (size_t i = 0; i < sent.size(); ++i) {
    const auto& [peer, origin, hex] = sent[i];
    const size_t first_fact = facts_.size();
    if (const Refusal refusal = side->second.hear(peer, hex.bytes, facts_)) {
      return Mismatch{fmt::format("packets[{}]", i), "a packet that its peer can follow",
                      printable(refusal->message + ": " + to_hex(hex.bytes), 400)};
    }
    packets_.push_back(facts_[first_fact]);
  }
  if (const Json& patterns = member(step.packet_rules, "exactly"); patterns.is_array()) {
    if (auto mismatch = first_out_of_line(patterns, packets_)) return mismatch;
  }
  return first_breach(step.packet_rules, facts_);
}

bool read_packets(const Json& packets, std::vector<Datagram>& sent) {
  return packets.is_array() && std::all_of(packets.begin(), packets.end(), [&](const Json& packet) {
           Datagram& read = sent.emplace_back();
           return from_json(member(packet, "peer"), read.peer) &&
                  from_json(member(packet, "bytes"), read.bytes);
         });
}

}  // namespace actionnet::kit
