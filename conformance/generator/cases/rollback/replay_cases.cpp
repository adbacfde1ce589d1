// The rollback layer's cases on frames as bits, and on replay files.

#include "actionnet/internal/base/bits.hpp"
#include "actionnet/internal/rollback/replay_records.hpp"
#include "actionnet/rollback/frames.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

void add_both_ways(Recorder& recorder, const Frames& frames) {
  recorder.begin_case("rollback.write_frames", drill_id(), frames);
  recorder.step("rollback.read_frames", drill_id(), frames.size(),
                Hex{encode_frames(drill().schema(), frames)});
}

// Each pair is a value and its width.
using BitFields = std::vector<std::pair<uint32_t, int>>;

void add_bits(Recorder& recorder, size_t count, const BitFields& fields) {
  BitWriter bits;
  for (const auto& [value, width] : fields) bits.write(value, width);
  recorder.begin_case("rollback.read_frames", drill_id(), count, Hex{bits.bytes()});
}

// A frame that has one command.
void add_raw_command(Recorder& recorder, uint8_t kind, uint16_t length, const Bytes& data) {
  BitFields fields{{1, 1}, {0, 3}, {1, 1}, {kind, 8}, {length, 16}};
  for (const uint8_t byte : data) fields.emplace_back(byte, 8);
  fields.emplace_back(0, 2);
  add_bits(recorder, 1, fields);
}

void add_frame_cases(Recorder& recorder) {
  recorder.begin_group("frames/commands",
                       "Each kind of command has its number, its length and its fields.",
                       {"rollback.command-bytes"});
  const Load load{{-5'000'000'000, 7}, {-1, 2}, -9'000'000'000'000};
  const BodyId id{0x8000'0001};
  for (const Command& command : std::vector<Command>{
           Spawn{{.shape = crate(4, 6), .mass = 0}}, Despawn{id},
           SetBody{{.id = id, .owner = two, .blueprint = BlueprintId{300}}},
           Teleport{id, {-1, 2}, degrees(270)}, SetVelocity{id, {3, -4}, -5}, Impulse{id, load},
           Force{id, load}, Configure{{.solver = first_solver_revision, .gravity = {0, -9}}},
           SpawnBlueprint{BlueprintId{300}, Seat{200}, {1, 2}, degrees(181), {-3, 4}},
           SetVariable{300, raw(id), -7}, GameCommand{},
           GameCommand{CommandId{127}, {1, -2, 3, 4, 5, 6, 7, INT32_MIN}}}) {
    add_both_ways(recorder, {commanding({command})});
  }
  recorder.begin_group("frames/bad-commands", "An unknown kind is told from a wrong length.",
                       {"rollback.command-bytes"});
  for (const uint8_t kind : Bytes{0, 11, 127, 2}) add_raw_command(recorder, kind, 3, {1, 2, 3});
  add_raw_command(recorder, 2, 5, Bytes(5));
  add_raw_command(recorder, 11, 9, Bytes(3));
  add_raw_command(recorder, 128, 5, Bytes(5));
  add_raw_command(recorder, 128, 36, Bytes(36));
  add_raw_command(recorder, 1, 88, Bytes(88));
  // Reading stops at a despawn that is a byte too long, before the unknown kind that follows it.
  add_bits(
      recorder, 1,
      {{1, 1}, {0, 3}, {1, 1}, {2, 8}, {5, 16}, {0, 32}, {0, 8}, {1, 1}, {11, 8}, {0, 16}, {0, 2}});

  Rng rng = recorder.begin_group("frames/runs",
                                 "Each frame is tidied, and written against the one before.",
                                 {"rollback.frame-bits"});
  const Frame three{.inputs = {{Seat{4}, {2, {-100, 3}}}, {one, {}}, {two, {1, {100, -3}}}}};
  add_both_ways(recorder, {});
  add_both_ways(recorder, {commanding({GameCommand{CommandId{128}}, Despawn{first_pawn}})});
  add_both_ways(recorder, {{.leaves = {two, one, two}, .joins = {Seat{4}, Seat{9}, one}}});
  add_both_ways(recorder, {{}, three, three, holding(two, drill().fire), {}, three});
  for (int i = 0; i < 5; ++i) add_both_ways(recorder, random_frames(rng, two_players(), 16));

  recorder.begin_group("frames/one-encoding",
                       "Bits that mean a frame but are not how it is written are refused.",
                       {"rollback.frame-bits"});
  const auto with_seat_one = [](const BitFields& changes) {
    BitFields fields{{1, 1}, {0, 2}, {1, 1}, {0, 6}, {0, 2}};
    fields.insert(fields.end(), changes.begin(), changes.end());
    fields.emplace_back(0, 1);
    return fields;
  };
  for (const BitFields& fields :
       std::vector<BitFields>{{},
                              {{0, 16}},
                              {{0, 2}, {1, 6}},
                              {{1, 1}, {0, 5}},
                              {{0, 1}, {1, 1}, {0, 6}},
                              {{1, 1}, {1, 1}, {4, 6}, {0, 5}},
                              {{1, 1}, {0, 2}, {1, 1}, {1, 6}, {1, 1}, {0, 6}, {0, 3}},
                              {{1, 1},
                               {0, 2},
                               {1, 1},
                               {0, 6},
                               {1, 1},
                               {1, 6},
                               {1, 1},
                               {2, 6},
                               {0, 2},
                               {1, 1},
                               {3, 2},
                               {1, 2},
                               {0, 3}},
                              with_seat_one({{1, 1}, {0, 4}}),
                              with_seat_one({{1, 1}, {1, 2}, {1, 1}, {100, 8}, {0, 1}}),
                              with_seat_one({{1, 1}, {1, 2}, {1, 1}, {201, 8}, {0, 1}}),
                              with_seat_one({{1, 1}, {1, 2}, {1, 1}, {200, 8}, {0, 1}})}) {
    add_bits(recorder, 1, fields);
  }
}

struct RawRecord {
  uint8_t kind;
  Bytes content;
};
using RawRecords = std::vector<RawRecord>;

// Schema, keyframe, names, ticks, ticks, keyframe, ticks, keyframe, end.
RawRecords short_match() {
  RawRecords records;
  const auto keep = [&](std::span<const uint8_t> record) {
    if (!looks_like_replay(record)) {
      records.push_back({record[0], {record.begin() + 9, record.end() - 4}});
    }
  };
  WorldManager world(drill(), two_players(Tick{UINT32_MAX - 2}));
  ReplayWriter writer(drill().schema(), world.state(), keep, {2, 4, {{first_pawn, "ours"}}});
  for (int tick = 0; tick < 6; ++tick) {
    Frame frame{.inputs = {{two, {0, {50, static_cast<int16_t>(tick - 3)}}}}};
    if (tick == 1) frame.joins = {Seat{3}};
    world.step(frame);
    writer.add(frame, world.state());
  }
  static_cast<void>(writer.finish(world.state()));
  return records;
}

// With the right hashes, whatever the records hold.
Bytes file_of(const RawRecords& records) {
  Bytes file = replay_records::header();
  uint32_t checksum = 0;
  for (const auto& [kind, content] : records) {
    write_all(file, replay_records::seal(kind, content, checksum));
  }
  return file;
}

void add_wide_load(Recorder& recorder) {
  recorder.begin_group("replay/wide-load",
                       "A load that is refused is still written back with all 64 of its bits.",
                       {"rollback.command-bytes", "rollback.replay"});
  WorldManager world(drill(), two_players());
  Bytes file;
  ReplayWriter writer(drill().schema(), world.state(), [&](auto bytes) { write_all(file, bytes); });
  const Frame frame =
      commanding({Force{first_pawn, {{(int64_t{1} << 62) + 1, INT64_MIN}, {}, INT64_MAX}}});
  world.step(frame);
  writer.add(frame, world.state());
  static_cast<void>(writer.finish(world.state()));
  recorder.begin_case("rollback.replay", drill_id(), Hex{file});
}

void add_replay_files(Recorder& recorder) {
  const auto add = [&](const Bytes& file) {
    recorder.begin_case("rollback.replay", drill_id(), Hex{file});
  };
  const RawRecords records = short_match();
  const Bytes whole = file_of(records);
  const auto size_of = [&](ptrdiff_t count) {
    return std::ssize(file_of({records.begin(), records.begin() + count}));
  };

  recorder.begin_group("replay/whole",
                       "It plays across the wrap. A run follows on from the one before, and a "
                       "keyframe's static bodies from the last keyframe.",
                       {"rollback.replay"});
  add(whole);

  recorder.begin_group("replay/cut-short",
                       "One that a crash cut short plays to its last whole record, and says so.",
                       {"rollback.replay"});
  for (const ptrdiff_t size : {ptrdiff_t{0}, ptrdiff_t{5}, size_of(2) - 1, size_of(2),
                               size_of(4) + 3, size_of(5) - 1, size_of(5), size_of(8)}) {
    add({whole.begin(), whole.begin() + size});
  }
  for (const ptrdiff_t size : {size_of(4), size_of(4) + 8, size_of(4) + 12, size_of(5) - 1}) {
    Bytes zeroed(whole.begin(), whole.begin() + size);
    zeroed.resize(size + 64);
    add(zeroed);
  }

  recorder.begin_group(
      "replay/damaged",
      "Damage is never taken for a cut, not even in a length, and no record can go missing.",
      {"rollback.replay"});
  for (const ptrdiff_t at :
       {ptrdiff_t{0}, ptrdiff_t{4}, size_of(3) + 4, size_of(3) + 12, size_of(9) - 2}) {
    Bytes damaged = whole;
    damaged[at] ^= 0x40;
    add(damaged);
  }
  Bytes gapped = whole;
  gapped.erase(gapped.begin() + size_of(2), gapped.begin() + size_of(3));
  add(gapped);
  add_wide_load(recorder);
}

// Files whose checksums are all right.
void add_edited_replays(Recorder& recorder) {
  struct Row {
    const char* name;
    const char* purpose;
    void (*edit)(RawRecords&);
  };
  for (const auto& [name, purpose, edit] : std::initializer_list<Row>{
           {"optional-kind", "A record of kind 128 or more is passed over.",
            [](RawRecords& r) {
              r.insert(r.begin() + 4, {200, {1, 2, 3}});
            }},
           {"unknown-kind", "Any other unknown kind is refused.",
            [](RawRecords& r) { r[2].kind = 5; }},
           {"kind-zero", "So is the kind 0.", [](RawRecords& r) { r[2].kind = 0; }},
           {"damaged-keyframe", "A keyframe has the errors of a state.",
            [](RawRecords& r) { r[1].content.back() ^= 1; }},
           {"no-schema", "The first record must be the schema.",
            [](RawRecords& r) { r.erase(r.begin()); }},
           {"late-keyframe", "The second must be a keyframe.",
            [](RawRecords& r) { std::swap(r[1], r[2]); }},
           {"no-statics-yet", "The first keyframe has none before it to take static bodies from.",
            [](RawRecords& r) { r[1].content[0] = 1; }},
           {"misfit", "A keyframe must fit the schema.",
            [](RawRecords& r) {
              State state = two_players();
              state.players.push_back({Seat{5}});
              r = {r[0], {r[1].kind, {0}}};
              write_all(r[1].content, encode_state(state));
            }},
           {"illegal-keyframe", "It must be a legal state too.",
            [](RawRecords& r) {
              State state = two_players();
              state.world.phase = 60;
              r = {r[0], {r[1].kind, {0}}};
              write_all(r[1].content, encode_state(state));
            }},
           {"no-ticks", "A record of ticks holds at least one.",
            [](RawRecords& r) {
              r.insert(r.begin() + 3, {3, {0, 0}});
            }},
           {"spare-bits", "Its frames fill it exactly.",
            [](RawRecords& r) { r[3].content.push_back(0); }},
           {"keyframe-tick", "A later keyframe has the tick before it.",
            [](RawRecords& r) { r.erase(r.begin() + 4); }},
           {"keyframe-hash", "It has that tick's hash too.",
            [](RawRecords& r) { r[4].content[6] ^= 1; }},
           {"after-the-end", "Nothing follows the end.",
            [](RawRecords& r) {
              r.push_back({200, {}});
            }},
           {"end-with-content", "The end holds nothing.",
            [](RawRecords& r) { r.back().content = {0}; }},
           {"unknown-first", "An unknown kind is that, even where the schema should be.",
            [](RawRecords& r) { r[0].kind = 5; }},
           {"statics-twice", "A keyframe that shares the static bodies has none of its own.",
            [](RawRecords& r) { r.insert(r.begin() + 2, r[1])->content[0] = 1; }},
           {"desync", "Every tick's hash is checked, not only the last.",
            [](RawRecords& r) { r[3].content[2] ^= 1; }},
           {"other-build", "A replay of another build of the game is not played.",
            [](RawRecords& r) {
              Schema other = drill().schema();
              other.version = 2;
              r[0].content = encode_schema(other);
            }}}) {
    RawRecords records = short_match();
    edit(records);
    recorder.begin_group(std::string("replay/") + name, purpose, {"rollback.replay"});
    recorder.begin_case("rollback.replay", drill_id(), Hex{file_of(records)});
  }
}

}  // namespace

void add_replay_cases(VectorFiles& files) {
  add_files(files, "rollback",
            {{"frames", add_frame_cases},
             {"replay", add_replay_files},
             {"replay-records", add_edited_replays}});
}

}  // namespace actionnet::kit
