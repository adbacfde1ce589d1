#include "fuzzer/variation/allowed_requests.hpp"

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rollback/replay_records.hpp"
#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/wire/layout.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/rooms/room_game.hpp"
#include "actionnet/rooms/vault.hpp"
#include "actionnet/world/encoding.hpp"
#include "actionnet/world/text.hpp"
#include "adapter/layers/net/net_operations.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/rooms/room_operations.hpp"
#include "fuzzer/variation/argument_checks.hpp"

namespace actionnet::kit::allowed {
namespace {

std::optional<State> state_in(const Json& hex) {
  Result<State> state = decode_state(read<Hex>(hex).bytes, Features{});
  return state ? std::optional(std::move(*state)) : std::nullopt;
}

bool is_legal_world(const Json& json) {
  const auto given = read<PlainWorld>(json);
  return std::ranges::is_sorted(given.bodies, std::less_equal{}, &Body::id) &&
         std::ranges::is_sorted(given.contacts, std::less{}, &CachedContact::pair) &&
         !check_state({.world = world_from(given)}, Features{});
}

bool is_still(const Json& figure) { return read<Figure>(figure).path == Path{}; }

bool is_clean(const Schema& schema, const Json& input) {
  return clean_input(schema, read<Input>(input)) == read<Input>(input);
}

bool is_declared_effect(const Json& effect, const Earlier& earlier) {
  return is_between(member(effect, "kind"), 0, std::ssize(earlier.schema->effects) - 1);
}

// The world layer has no games, and revision 2 has them only where a request names one.
bool is_gameless(const Earlier& earlier) {
  return earlier.layer == "world" ||
         (earlier.schema == nullptr &&
          features_for(std::string(earlier.layer) + ".").solver_revision > first_solver_revision);
}

bool is_known_command(const Json& command, const Earlier& earlier) {
  const auto is = [&](const char* name) { return command.contains(name); };
  return !is("solver") &&
         (!is_gameless(earlier) || !(is("spawn_blueprint") || is("set_variable") || is("game")));
}

bool is_known_frame(const Json& frame, const Earlier& earlier) {
  return (!is_gameless(earlier) || frame.size() == frame.count("commands")) &&
         each_of(member(frame, "commands"),
                 [&](const Json& one) { return is_known_command(one, earlier); });
}

}  // namespace

bool load(const Json& args, Earlier& /*earlier*/) {
  return !check_body(read<Body>(args[0]), first_solver_revision).violation();
}

bool manifold(const Json& args, Earlier& /*earlier*/) { return each_of(args, is_still); }

bool sweep(const Json& args, Earlier& /*earlier*/) {
  // A smaller advance could take a port a million steps.
  int64_t travel = 0;
  for (const Json& json : {args[0], args[1]}) {
    const auto [shape, position, angle, path] = read<Figure>(json);
    const int64_t radians = std::abs(path.turn) / angle_per_radian + 1;
    travel += length(path.move) + std::min<int64_t>(radians, 1 << 22) * length(shape.half);
  }
  return is_between(args[2], 0, 1'000'000) && is_between(args[3], travel / 4096 + 1, 1'000'000) &&
         is_between(args[4], 0, 1'000'000);
}

bool query(const Json& args, Earlier& /*earlier*/) {
  return is_legal_world(args[0]) && (!args[1].is_object() || is_still(args[1]));
}

bool stage(const Json& args, Earlier& /*earlier*/) { return is_legal_world(args[0]); }

bool opening(const Json& /*args*/, Earlier& earlier) { return earlier.previous == nullptr; }

bool reload(const Json& args, Earlier& earlier) {
  earlier.saved_slots.clear();
  const auto has = [&](const std::string& tag) {
    return read<std::string>(args[1]).find(to_hex(Bytes(tag.begin(), tag.end()))) !=
           std::string::npos;
  };
  return earlier.schema == nullptr && (!is_gameless(earlier) || !(has("PLAY") || has("VARS")));
}

bool frames(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& frame) { return is_known_frame(frame, earlier); });
}

bool command(const Json& args, Earlier& earlier) { return is_known_command(args[1], earlier); }

bool events(const Json& /*args*/, Earlier& earlier) {
  return earlier.previous != nullptr && earlier.previous->op == "world.step" &&
         !earlier.previous->args[1].empty();
}

bool save(const Json& args, Earlier& earlier) {
  earlier.saved_slots.insert(args[1]);
  return is_between(args[1], 0, 9);
}

bool restore(const Json& args, Earlier& earlier) { return earlier.saved_slots.contains(args[1]); }

bool frame_count(const Json& args, Earlier& /*earlier*/) { return is_between(args[1], 1, 300); }

// A port need not decode a schema, so the first record must be the game's.
bool replay(const Json& args, Earlier& earlier) {
  if (earlier.schema == nullptr) return false;
  Bytes start = replay_records::header();
  uint32_t checksum = 0;
  write_all(start,
            replay_records::seal(replay_records::schema, encode_schema(*earlier.schema), checksum));
  const Bytes file = read<Hex>(args[1]).bytes;
  const auto [end, same] = std::ranges::mismatch(file, start);
  return end == file.end() || same == start.end() || end - file.begin() < 6;
}

bool clock(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && is_between(args[1], 20, 240) && args[2] >= 1;
}

bool input_registry(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && seal(args, earlier) &&
         is_between(args[3], 1, read<int32_t>(args[2]) - int64_t{1});
}

bool store(const Json& args, Earlier& earlier) { return are_near(args[2], earlier); }

bool seal(const Json& args, Earlier& earlier) {
  return is_near(args[1], earlier) && is_later(args[1], earlier.last_tick, 0, most_ticks_apart);
}

bool forget(const Json& args, Earlier& /*earlier*/) { return is_between(args[1], 1, 64); }

bool look_up(const Json& args, Earlier& earlier) {
  return forget(args, earlier) &&
         each_of(args[2], [&](const Json& tick) { return is_near(tick, earlier); });
}

bool ledger(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && is_between(args[1], 0, 1000);
}

bool sight(const Json& args, Earlier& earlier) { return are_near(args[1], earlier); }

bool settle(const Json& args, Earlier& earlier) {
  return sight(args, earlier) && is_near(args[2], earlier);
}

bool predictor(const Json& args, Earlier& earlier) {
  const Json& options = args[2];
  return earlier.schema != nullptr &&
         is_between(member(options, "seat"), 0, earlier.schema->max_players) &&
         is_between(member(options, "input_delay"), 0, 60) &&
         is_between(member(options, "history"), 1, 10'000) &&
         is_between(member(options, "effect_slack"), 0, 1000);
}

bool button(const Json& args, Earlier& earlier) {
  return earlier.schema != nullptr && args[1] < earlier.schema->buttons.size();
}

bool axis(const Json& args, Earlier& earlier) {
  return earlier.schema != nullptr && args[1] < earlier.schema->axes.size() && args[3] >= 1;
}

bool delay(const Json& args, Earlier& /*earlier*/) { return is_between(args[1], 0, 60); }

bool confirm(const Json& args, Earlier& earlier) { return is_known_frame(args[2], earlier); }

bool confirm_state(const Json& args, Earlier& earlier) {
  const std::optional<State> state = state_in(args[1]);
  return state && earlier.schema != nullptr && is_near(raw(state->tick), earlier) &&
         are_near(args[2], earlier) && each_of(args[2], [&](const Json& timed) {
           return is_declared_effect(member(timed, "effect"), earlier);
         });
}

bool write_inputs(const Json& args, Earlier& /*earlier*/) {
  const auto layout = read<Layout>(args[0]);
  return !check_layout(layout).violation() &&
         each_of(args[1], [&](const Json& input) { return is_clean(schema_with(layout), input); });
}

bool held_frames(const Json& args, Earlier& earlier) {
  const auto is_canonical = [&](const Json& frame) {
    return is_known_frame(frame, earlier) &&
           canonical_frame(*earlier.schema, read<Frame>(frame)) == read<Frame>(frame);
  };
  return earlier.schema != nullptr && is_canonical({{"inputs", args[1]}}) &&
         (args[2].is_array() ? each_of(args[2], is_canonical) : args[2] >= 1);
}

bool write_snapshot(const Json& args, Earlier& /*earlier*/) { return args[2].size() <= 256; }

bool host(const Json& /*args*/, Earlier& earlier) {
  return !std::exchange(earlier.has_logic, true);
}

bool serve(const Json& args, Earlier& earlier) {
  return earlier.has_logic && frames(args, earlier);
}

bool server(const Json& args, Earlier& earlier) {
  const auto setup = std::find_if(args.begin(), args.end(),
                                  [](const Json& arg) { return arg.contains("interval"); });
  // Soccer's logic draws from a secret seed, which each port chooses for itself.
  return opening(args, earlier) && moves_on(args.back(), earlier) && setup != args.end() &&
         member(*setup, "interval") >= 1 && earlier.schema != nullptr &&
         earlier.schema->name != "soccer" &&
         (args.size() == 6 && args[4].contains("lobby")) ==
             (room_game_of(*game_in(args)) != nullptr);
}

bool client(const Json& args, Earlier& earlier) {
  earlier.is_client = true;
  return opening(args, earlier) && moves_on(args.back(), earlier);
}

bool advance(const Json& args, Earlier& earlier) {
  const auto [from, every_us, count] = read<Updates>(args[1]);
  const int64_t duration_us = int64_t{every_us} * (count - 1);
  const auto is_from_a_peer = [&](const Json& json) {
    const auto [peer, origin, bytes] = read<Datagram>(json);
    return earlier.origins.try_emplace(peer, origin).first->second == origin &&
           (earlier.is_client ? raw(peer) == 1 : raw(peer) >= 2 && raw(peer) < 1000);
  };
  return every_us >= 1 && count >= 1 && count <= 2000 && duration_us <= 70 * second_us &&
         is_later(raw(from), earlier.last_time, 0, 70 * second_us) &&
         moves_on(raw(time_from_us(raw(from) + duration_us)), earlier) &&
         each_of(args[2], is_from_a_peer);
}

bool hold(const Json& args, Earlier& earlier) {
  return earlier.schema != nullptr && is_clean(*earlier.schema, args[1]);
}

bool kick(const Json& args, Earlier& /*earlier*/) {
  const auto text = read<std::string>(args[2]);
  return is_between(args[1], 0, 64) && is_plain(text) && text.size() <= 255;
}

bool disconnect(const Json& args, Earlier& earlier) {
  return earlier.is_client ? args[1] == 1 : is_between(args[1], 2, 999);
}

bool view(const Json& args, Earlier& /*earlier*/) {
  return each_of(args[2], [](const Json& seat) { return is_between(seat, 0, 64); }) &&
         is_rising(args[3], std::identity{});
}

bool audible(const Json& args, Earlier& earlier) {
  return earlier.schema != nullptr &&
         each_of(args[2], [](const Json& seat) { return is_between(seat, 0, 64); }) &&
         each_of(args[3], [&](const Json& effect) { return is_declared_effect(effect, earlier); });
}

bool two_states(const Json& args, Earlier& /*earlier*/) {
  const size_t first = args[2].is_string() ? 1 : 0;
  const std::optional<State> a = state_in(args[first]);
  const std::optional<State> b = state_in(args[first + 1]);
  return a && b && tick_rate_of(*a) == tick_rate_of(*b);
}

bool rewind(const Json& args, Earlier& earlier) {
  std::set<int32_t> rates;
  const auto is_next = [&](const Json& hex) {
    const std::optional<State> state = state_in(hex);
    if (state) rates.insert(tick_rate_of(*state));
    return state && is_later(raw(state->tick), earlier.last_tick, 1, most_ticks_apart);
  };
  return each_of(args[0], is_next) && rates.size() == 1 && seal(args, earlier) && args[2] >= 1 &&
         is_between(args[3], 0, 64) && is_near(member(args[4], "tick"), earlier);
}

bool tick_rate(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && is_between(args.back(), 20, 240);
}

bool playhead(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& entry) {
    const Json& tick = member(entry, "tick");
    return is_later(member(entry, "time"), earlier.last_time, -second_us, 10 * second_us) &&
           (tick.is_null() ? earlier.last_tick.has_value()
                           : is_later(tick, earlier.last_tick, 1, 10'000));
  });
}

bool fade(const Json& args, Earlier& /*earlier*/) { return args[1] >= 0; }

bool steps(const Json& args, Earlier& /*earlier*/) { return !args.back().empty(); }

bool turns(const Json& args, Earlier& /*earlier*/) {
  return std::set(args[1].begin(), args[1].end()).size() == args[1].size() &&
         each_of(args[1], [](const Json& seat) { return is_between(seat, 1, 64); });
}

bool write_vault(const Json& args, Earlier& earlier) {
  Vault vault;
  for (const VaultEntry& entry : read<std::vector<VaultEntry>>(args[1])) {
    if (entry.name.size() > 64) return false;
    vault[{entry.identity, entry.name}] = entry.stacks;
  }
  const auto key = [](const Json& entry) {
    return std::pair(read<VaultEntry>(entry).identity, read<VaultEntry>(entry).name);
  };
  return earlier.schema != nullptr && is_rising(args[1], key) &&
         decode_vault(*earlier.schema, encode_vault(*earlier.schema, vault));
}

bool room_packet(const Json& args, Earlier& /*earlier*/) {
  const Result<RoomPacket> again =
      decode_room_packet(encode_room_packet(read<RoomPacket>(args[0])));
  return again && to_json(*again) == args[0];
}

// The packets of `wire` are for `wire.decode`.
bool room_bytes(const Json& args, Earlier& /*earlier*/) {
  const Bytes bytes = read<Hex>(args[0]).bytes;
  return bytes.empty() || bytes[0] == 0 || bytes[0] >= packets::Join::kind;
}

bool letter(const Json& args, Earlier& /*earlier*/) {
  const Result<Letter> again = decode_letter(encode_letter(read<Letter>(args[0])));
  return again && to_json(*again) == args[0];
}

bool room_server(const Json& args, Earlier& earlier) {
  return server(args, earlier) && is_between(member(args[4], "grace_ms"), 1, 60'000) &&
         is_between(member(args[4], "spectators"), 0, 64);
}

bool room_client(const Json& args, Earlier& earlier) {
  const auto join = read<JoinSetup>(args[2]);
  return client(args, earlier) && is_plain(join.name) && join.name.size() <= 48 &&
         join.ticket.bytes.size() <= 1024;
}

bool start_round(const Json& args, Earlier& /*earlier*/) {
  return is_between(args[1], -1000, 1000);
}

bool watch(const Json& args, Earlier& /*earlier*/) { return is_between(args[2], 0, 64); }

bool hear(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& one) {
    return is_later(member(one, "sent"), earlier.last_time, -10 * second_us, 10 * second_us) &&
           is_near(member(one, "place"), earlier) &&
           is_between(member(one, "rtt"), 0, 10 * second_us) &&
           is_between(member(one, "loss"), 0, 255) && is_between(member(one, "missed"), 0, 32'767);
  });
}

bool steer(const Json& args, Earlier& earlier) {
  return earlier.last_time && std::abs(distance(*earlier.last_time, args[1])) <= 20 * second_us &&
         is_near(args[2], earlier);
}

bool sample(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& tick) {
    return is_near(tick, earlier) && is_later(tick, earlier.last_tick, 1, most_ticks_apart);
  });
}

bool acknowledge(const Json& args, Earlier& earlier) { return is_near(args[1], earlier); }

bool later_time(const Json& args, Earlier& earlier) { return moves_on(args[1], earlier); }

bool transfer(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && is_between(args[2], 1, 8192) &&
         is_between(args[3], 1, 100'000'000) && moves_on(args[4], earlier);
}

bool progress(const Json& args, Earlier& /*earlier*/) {
  const Bytes bits = read<Hex>(args[2]).bytes;
  return is_between(args[1], 0, 8192) && bits.size() <= 32 && (bits.empty() || bits.back() != 0);
}

bool pieces(const Json& args, Earlier& earlier) {
  return later_time(args, earlier) && is_between(args[2], 0, 10 * second_us);
}

}  // namespace actionnet::kit::allowed
