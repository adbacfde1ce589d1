// The world layer's cases other than scenarios: creating, commands, encoding and restoring.

#include "actionnet/internal/physics/sleep.hpp"
#include "actionnet/world/world_manager.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/generate.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {
namespace {

constexpr BodyId resting = BodyId::first;
constexpr BodyId zone{6};
constexpr BodyId mover{7};

Settings arena_settings() {
  return {.solver = first_solver_revision,
          .gravity = px(0, 500),
          .size = px(200, 100),
          .wall_friction = 400};
}

// After a tick they fill every section of the encoding that is not for sleepers.
std::vector<Body> arena_bodies() {
  return {{.shape = crate(20, 20), .position = px(50, 90), .friction = 600},
          {.type = BodyType::fixed, .shape = ball(9), .position = px(50, 80), .sensor = true},
          {.type = BodyType::kinematic,
           .owner = Seat{64},
           .blueprint = BlueprintId{0x8001},
           .shape = ball(5),
           .position = px(150, 20),
           .velocity = px(-3, 1),
           .layer = 0x8000'0001}};
}

State arena_state() {
  WorldManager world(*make_state(arena_settings(), 7));
  for (const Body& body : arena_bodies()) static_cast<void>(world.spawn(body));
  world.step();
  return world.state();
}

void begin_in_room(Recorder& recorder) {
  recorder.begin_case("world.create", "w", arena_settings(), "7", arena_bodies());
  recorder.step("world.step", "w", std::vector<Frame>(1));
}

void add_creation(Recorder& recorder) {
  recorder.begin_group("create/empty",
                       "An empty world has two sections, and its seed may need all 64 bits.",
                       {"world.encoding", "world.create", "world.state", "world.values",
                        "world.sections", "world.hash"});
  for (const char* seed : {"0", "1", "18446744073709551615"}) {
    recorder.begin_case("world.create", "w", baseline_settings, std::string(seed),
                        std::vector<Body>{});
    recorder.step("world.encode", "w");
  }
  recorder.begin_group("create/every-section",
                       "Each kind of record is encoded, and so are the events of a tick.",
                       {"world.sections", "world.values", "world.hash", "world.event-hash"});
  begin_in_room(recorder);
  recorder.step("world.events", "w");
  recorder.step("world.encode", "w");

  recorder.begin_group("create/limits",
                       "Settings at each limit are taken, and a unit past it refused.",
                       {"world.create", "physics.settings"});
  for (const int32_t past : {0, 1}) {
    for (const Settings& settings :
         std::initializer_list<Settings>{{.solver = static_cast<uint8_t>(1 + past)},
                                         {.solver = 1, .tick_rate = 20 - past},
                                         {.solver = 1, .tick_rate = 240 + past},
                                         {.solver = 1, .gravity = {-limits::gravity - past, 0}},
                                         {.solver = 1, .size = {2000, 2000 - past}},
                                         {.solver = 1, .size = {past, 0}},
                                         {.solver = 1, .size = {2000 - past, 2000}},
                                         {.solver = 1, .size = {2001, limits::position + past}},
                                         {.solver = 1, .wall_restitution = -past},
                                         {.solver = 1, .sleep_speed = limits::speed + past},
                                         {.solver = 1, .size = {limits::position + past, 2001}},
                                         {.solver = 1, .wall_restitution = 1000 + past},
                                         {.solver = 1, .wall_friction = limits::friction + past},
                                         {.solver = 1, .wall_friction = -past},
                                         {.solver = 1, .bounce_threshold = -past},
                                         {.solver = 1, .bounce_threshold = limits::speed + past}}) {
      recorder.begin_case("world.create", "w", settings, "0", std::vector<Body>{});
    }
  }
  begin_in_room(recorder);
  recorder.step("world.create", "w", baseline_settings, "0", std::vector<Body>{{}, {.mass = 0}});
  recorder.step("world.hash", "w");
}

void add_command_group(Recorder& recorder, const std::string& name, const std::string& purpose,
                       const std::vector<std::string>& clauses,
                       const std::vector<std::vector<Command>>& cases) {
  recorder.begin_group("commands/" + name, purpose, clauses);
  for (const std::vector<Command>& commands : cases) {
    begin_in_room(recorder);
    for (const Command& command : commands) recorder.step("world.apply", "w", command);
    recorder.step("world.hash", "w");
    recorder.step("world.step", "w", std::vector<Frame>(2));
  }
}

void add_commands(Recorder& recorder) {
  const Body wall{.type = BodyType::fixed, .shape = crate(10, 10), .position = px(62, 90)};
  const Load push{widen(px(40, -90)), px(3, 4), px(100)};
  add_command_group(
      recorder, "spawn",
      "A spawned body takes the next id, whatever id it names, and no id is given twice.",
      {"world.spawn", "physics.ids"},
      {{Spawn{{.id = BodyId{99}, .position = px(9, 9)}}, Spawn{wall}},
       {Despawn{mover}, Spawn{wall}}});
  add_command_group(
      recorder, "behind-the-walls",
      "A wall is a box of a certain size and place, as a body that is put behind it finds.",
      {"physics.walls"},
      {{Spawn{{.position = px(-9999, 50)}}, Spawn{{.position = px(10'199, 50)}},
        Spawn{{.position = px(100, -9999)}}, Spawn{{.position = px(100, 10'099)}}},
       {Spawn{{.position = px(-4000, -9999)}}, Spawn{{.position = px(4200, 10'099)}},
        Spawn{{.position = px(-9999, -4000)}}, Spawn{{.position = px(10'199, 4100)}}}});
  add_command_group(
      recorder, "despawn",
      "A removed body's contacts and overlaps stay in the state until the next tick ends them.",
      {"world.despawn"},
      {{Despawn{resting}}, {Despawn{zone}}, {Despawn{resting}, Despawn{zone}, Despawn{mover}}});
  add_command_group(
      recorder, "set",
      "A body is replaced, moved or given a velocity, and may change between static and moving.",
      {"world.set-body"},
      {{Teleport{resting, px(120, 40), degrees(30)}},
       {Teleport{zone, px(150, 20)}},
       {SetVelocity{mover, px(-90, 7), -4321}},
       {SetBody{{.id = zone, .shape = ball(9), .position = px(50, 70)}}},
       {SetBody{{.id = resting,
                 .type = BodyType::fixed,
                 .shape = crate(20, 20),
                 .position = px(50, 90)}}}});
  add_command_group(
      recorder, "push",
      "An impulse acts at once; forces add up, are part of the state, and last one tick.",
      {"world.push"}, {{Impulse{resting, push}}, {Force{resting, push}, Force{resting, push}}});
  add_command_group(recorder, "configure",
                    "New gravity and new walls take effect on the next tick.", {"world.configure"},
                    {{Configure{{.solver = first_solver_revision,
                                 .gravity = px(300, -500),
                                 .size = px(55, 100),
                                 .wall_restitution = 500}}},
                     {Configure{baseline_settings}}});
  const std::vector<Command> refused{
      Spawn{{.mass = 99}},
      Spawn{{.owner = Seat{65}}},
      Despawn{BodyId::bottom_wall},
      Despawn{BodyId{8}},
      SetBody{{.id = BodyId{8}, .mass = 0}},
      SetBody{{.id = zone, .mass = 0}},
      Teleport{resting, {0, limits::position + 1}},
      Teleport{BodyId::none},
      SetVelocity{zone, {1, 0}},
      SetVelocity{resting, px(6000, 6000)},
      Impulse{mover, push},
      Impulse{BodyId{8}, push},
      Force{zone, {.offset = {limits::lever + 1, 0}}},
      Force{resting, {.offset = {limits::lever + 1, 0}}},
      Configure{{.solver = first_solver_revision, .tick_rate = 30}},
      Configure{{.solver = first_solver_revision, .wall_restitution = -1}}};
  std::vector<std::vector<Command>> singly;
  singly.reserve(refused.size());
  for (const Command& command : refused) singly.push_back({command});
  add_command_group(
      recorder, "refused",
      "A refused command names its error and changes nothing, not even the id counter.",
      {"world.refusal"}, singly);

  recorder.begin_group(
      "commands/in-a-frame",
      "A frame's commands come after its physics, in order, and go on past a refusal.",
      {"world.tick", "world.refusal"});
  begin_in_room(recorder);
  recorder.step("world.step", "w",
                std::vector<Frame>{{.commands = {Spawn{{.position = px(9, 9)}}, Despawn{BodyId{77}},
                                                 Impulse{BodyId{8}, push}}},
                                   {},
                                   {}});
}

void add_load(Recorder& recorder, const Bytes& bytes) {
  if (decode_state(bytes)) {
    recorder.begin_case("world.load", "loaded", to_hex(bytes));
    recorder.step("world.step", "loaded", std::vector<Frame>(4));
    return;
  }
  recorder.begin_case("world.create", "w", baseline_settings, "0", std::vector<Body>{});
  recorder.step("world.load", "w", to_hex(bytes));
  recorder.step("world.hash", "w");
}

// Builds an encoding from parts, so that a faulty one can still have the right checksum.
Bytes assemble(const std::vector<std::pair<std::string, Bytes>>& sections) {
  Bytes out{'A', 'N', 'S', 'T', state_format, 0};
  Bytes hashes;
  for (const auto& [tag, content] : sections) {
    for (Bytes* target : {&out, &hashes}) target->insert(target->end(), tag.begin(), tag.end());
    write_value(out, static_cast<uint32_t>(content.size()));
    out.insert(out.end(), content.begin(), content.end());
    write_value(hashes, xxhash32(content));
  }
  write_value(out, xxhash32(hashes));
  return out;
}

Bytes bytes_of(const auto&... values) {
  Bytes bytes;
  (write_value(bytes, values), ...);
  return bytes;
}

Bytes with_byte(Bytes bytes, size_t at, uint8_t value) {
  bytes.at(at) = value;
  return bytes;
}

// With the records of revision 1, whatever revision its settings name.
Bytes encode_as_first_revision(State state) {
  const uint8_t named = std::exchange(state.world.settings.solver, first_solver_revision);
  const Bytes encoded = encode_state(state);
  ByteReader in(encoded);
  in.take(6);  // The magic and the format.
  std::vector<std::pair<std::string, Bytes>> sections;
  while (in.remaining() > sizeof(uint32_t)) {
    const std::span<const uint8_t> tag = in.take(4);
    const std::span<const uint8_t> content = in.take(in.read<uint32_t>());
    sections.emplace_back(std::string(tag.begin(), tag.end()),
                          Bytes(content.begin(), content.end()));
  }
  sections[1].second[0] = named;
  return assemble(sections);
}

void add_damaged(Recorder& recorder) {
  recorder.begin_group("decoding/damaged",
                       "Each kind of damage has its error, and leaves the state as it was.",
                       {"world.decoding"});
  const Bytes good = encode_state(arena_state());
  for (const size_t size : {size_t{0}, size_t{5}, size_t{12}, good.size() - 1, good.size() - 5}) {
    add_load(recorder, Bytes(good.begin(), good.begin() + static_cast<ptrdiff_t>(size)));
  }
  for (const size_t at :
       {size_t{0}, size_t{4}, size_t{13}, size_t{14}, good.size() - 6, good.size() - 1}) {
    add_load(recorder, with_byte(good, at, good[at] ^ 0x80));
  }

  const std::pair<std::string, Bytes> core{"CORE",
                                           bytes_of(Tick{}, int32_t{}, BodyId{9}, Random{})};
  const std::pair<std::string, Bytes> settings{"SETS", bytes_of(baseline_settings)};
  const Bytes body = bytes_of(Body{.id = BodyId::first});
  const Bytes contact = bytes_of(Pair{BodyId{5}, BodyId{6}}, uint8_t{3}, CachedPoint{},
                                 CachedPoint{}, CachedPoint{}, int32_t{});
  for (const auto& sections : std::initializer_list<std::vector<std::pair<std::string, Bytes>>>{
           {core},
           {settings},
           {settings, core},
           {core, core, settings},
           {core, {"SETS", bytes_of(baseline_settings, uint8_t{})}}}) {
    add_load(recorder, assemble(sections));
  }
  for (const auto& third : std::initializer_list<std::pair<std::string, Bytes>>{
           {"JOIN", {1}},
           {"MOVE", {}},
           {"MOVE", Bytes(body.begin(), body.end() - 1)},
           {"MOVE", with_byte(body, 4, 3)},
           {"MOVE", with_byte(body, 5, 3)},
           {"MOVE", with_byte(with_byte(body, 4, 3), 5, 3)},
           {"MOVE", with_byte(body, 6, 8)},
           {"MOVE", with_byte(body, 6, 5)},
           {"MOVE", with_byte(bytes_of(Body{.id = BodyId::first, .shape = crate(4, 4)}), 6, 9)},
           {"MOVE", with_byte(body, body.size() - 18, 2)},
           {"MOVE", with_byte(body, body.size() - 2, 2)},
           {"CONT", contact}}) {
    add_load(recorder, assemble({core, settings, third}));
  }

  recorder.begin_group("decoding/part-of-a-record", "A section may end in the middle of any field.",
                       {"world.decoding"});
  for (const int size : {2, 9, 10, 12}) {
    add_load(recorder,
             assemble({core, settings, {"MOVE", Bytes(body.begin(), body.begin() + size)}}));
  }
}

void add_edited(Recorder& recorder, std::initializer_list<void (*)(State&)> edits) {
  for (const auto edit : edits) {
    State state = arena_state();
    edit(state);
    add_load(recorder, encode_as_first_revision(state));
  }
}

void add_decoding(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "decoding/mid-impact",
      "A state decodes with its contact cache, and runs on as the original does.",
      {"world.decoding", "world.restore"});
  for (int i = 0; i < 8; ++i) {
    WorldManager world({.random = seeded_random(i),
                        .world = i < 6 ? crowded_world(rng, 8) : extreme_world(rng, 4)});
    world.step();
    world.step();
    add_load(recorder, encode_state(world.state()));
  }
  recorder.begin_group("decoding/counters",
                       "The tick wraps, the phase does not follow it, and ids go past 2^31.",
                       {"world.state", "physics.ids"});
  add_edited(recorder,
             {[](State& s) { s.tick = Tick{UINT32_MAX - 1}; }, [](State& s) { s.world.phase = 58; },
              [](State& s) {
                s.world.next_id = BodyId{UINT32_MAX - 1};
                put(s.world, {.shape = ball(5), .position = px(50, 76)});
              }});
  recorder.step("world.apply", "loaded", Command{Spawn{}});
  add_damaged(recorder);
  recorder.begin_group(
      "decoding/illegal",
      "A state with the right checksum is still refused if it breaks a limit or an order.",
      {"world.legal", "world.decoding"});
  add_edited(recorder,
             {[](State& s) {
                s.random = {0, 0, 0, 0};
              },
              [](State& s) { s.world.phase = 60; },
              [](State& s) { s.world.phase = -1; },
              [](State& s) { s.world.settings.solver = 2; },
              [](State& s) { s.world.settings.sleep_speed = -1; },
              [](State& s) { s.world.next_id = mover; },
              [](State& s) {
                s = {.world = {.settings = baseline_settings, .next_id = BodyId::bottom_wall}};
              },
              [](State& s) { s.world.awake[0].id = zone; },
              [](State& s) { s.world.awake[0].id = BodyId::bottom_wall; },
              [](State& s) { s.world.awake[0].type = BodyType::fixed; },
              [](State& s) { s.world.statics.edit()[0].type = BodyType::dynamic; },
              [](State& s) { s.world.awake[0].mass = 0; },
              [](State& s) { std::swap(s.world.awake[0], s.world.awake[1]); },
              [](State& s) { s.world.contacts[0].points.clear(); },
              [](State& s) { s.world.contacts[0].points[0].impulse = -1; },
              [](State& s) { s.world.contacts[0].points[1].impulse = limits::contact_impulse + 1; },
              [](State& s) { s.world.contacts[0].friction = -limits::contact_impulse - 1; },
              [](State& s) { s.world.contacts.push_back(s.world.contacts[0]); },
              [](State& s) { s.world.awake[0].asleep = true; },
              [](State& s) {
                put_to_sleep(s.world, std::array{resting});
                s.world.sleepers.edit()[0].asleep = false;
              },
              [](State& s) {
                const Body twin = s.world.awake[0];
                put_to_sleep(s.world, std::array{resting});
                s.world.awake = {twin};
              },
              [](State& s) {
                put_to_sleep(s.world, std::array{resting});
                std::swap(s.world.contacts, s.world.sleeping_contacts.edit());
              },
              [](State& s) { std::swap(s.world.contacts, s.world.sleeping_contacts.edit()); },
              [](State& s) { s.world.overlaps[0].a = BodyId::none; },
              [](State& s) { s.world.overlaps[0].a = resting; },
              [](State& s) { s.world.overlaps[0].b = BodyId{8}; }});
}

// A row of sleepers, each just near enough to the next for their bounds to overlap, and one more
// that is not. The second meets nothing.
State sleeping_row(int ticks) {
  World world{arena_settings()};
  put_static(world, {.shape = crate(10, 10), .position = px(19, 95)});
  for (const int32_t x : {px(30), px(41), px(52), px(63) + 1}) {
    put(world,
        {.shape = crate(10, 10), .position = {x, px(95)}, .mask = x == px(41) ? 0 : all_layers});
  }
  put(world, {.shape = ball(5), .position = px(150, 95)});
  return {.world = after(world, ticks)};
}

void add_waking(Recorder& recorder) {
  recorder.begin_group("wake/commands",
                       "Each command wakes what it should, no more, and nothing if it is refused.",
                       {"world.wake", "world.sections", "physics.sleep"});
  constexpr BodyId post = BodyId::first;
  constexpr BodyId second{7};
  constexpr BodyId third{8};
  const State asleep = sleeping_row(45);
  const State nearly_asleep = sleeping_row(25);
  const Body drowsy{
      .id = third, .position = px(144, 95), .velocity = {1, 0}, .asleep = true, .idle = 200};
  Body pinned = *find_body(asleep.world, third);
  pinned.type = BodyType::fixed;
  for (const Command& command : std::initializer_list<Command>{
           Spawn{drowsy}, Spawn{{.position = {px(143) - 1, px(95)}}},
           Spawn{{.type = BodyType::fixed, .position = px(41, 90), .sensor = true}},
           Spawn{{.position = px(41, 90), .mass = 0}}, Despawn{post}, Despawn{second},
           Despawn{third}, SetBody{drowsy}, SetBody{pinned}, Teleport{post, px(140, 95)},
           Teleport{third, px(140, 95)}, Teleport{third, {INT32_MAX, 0}}, SetVelocity{post},
           SetVelocity{third}, SetVelocity{third, {INT32_MAX, 0}}, Impulse{third},
           Force{second, {{px(5), 0}}}, Configure{arena_settings()},
           Configure{{.solver = first_solver_revision, .tick_rate = 61}}}) {
    for (const State& start : {asleep, nearly_asleep}) {
      recorder.begin_case("world.load", "w", to_hex(encode_state(start)));
      recorder.step("world.apply", "w", command);
      recorder.step("world.step", "w", std::vector<Frame>(3));
      recorder.step("world.apply", "w", Command{Impulse{third}});
    }
  }
}

void add_restoring(Recorder& recorder) {
  recorder.begin_group("restore/bodies",
                       "Restoring brings back a removed body, takes away a spawned one, and "
                       "rewinds the id counter and the level.",
                       {"world.restore"});
  const std::vector<Frame> changes{
      {.commands = {Despawn{resting}, Spawn{{.position = px(9, 9)}}, Teleport{zone, px(9, 9)}}},
      {}};
  begin_in_room(recorder);
  recorder.step("world.save", "w", 0);
  for (int slot = 1; slot <= 2; ++slot) {
    recorder.step("world.step", "w", changes);
    recorder.step("world.save", "w", slot);
    recorder.step("world.restore", "w", 0);
    recorder.step("world.step", "w", std::vector<Frame>(slot));
  }
  recorder.step("world.restore", "w", 1);
  recorder.step("world.step", "w", std::vector<Frame>(2));

  recorder.begin_group("restore/two-worlds", "Two worlds that are stepped in turn share nothing.",
                       {"world.state"});
  begin_in_room(recorder);
  recorder.step("world.create", "v",
                Settings{.solver = first_solver_revision, .tick_rate = 30, .gravity = px(90, 0)},
                "8", arena_bodies());
  for (const char* handle : {"v", "w", "v", "w"}) {
    recorder.step("world.step", std::string(handle), std::vector<Frame>(2));
  }
}

}  // namespace

void add_world_cases(VectorFiles& files) {
  for (const auto& [name, add] : {std::pair{"create", &add_creation},
                                  {"commands", &add_commands},
                                  {"decoding", &add_decoding},
                                  {"wake", &add_waking},
                                  {"restore", &add_restoring}}) {
    Recorder recorder("world");
    add(recorder);
    files[std::string("world/") + name + ".json"] = recorder.take();
  }
}

}  // namespace actionnet::kit
