#include "adapter/layers/extremes/extremes_operations.hpp"

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/stages.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

// [extremes.arguments] Past these ranges the functions may overflow.
class SolverArguments {
 public:
  SolverArguments(const Constraint& rows, const Motions& motions) : rows_(rows) {
    check.between("the number of points", std::ssize(rows.points), 1, 2);
    check.within("normal", raw(rows.normal), q20_one);
    if (!check.violation()) {
      check.within("the error of normal's length", length(raw(rows.normal)) - q20_one, 4);
    }
    for (const Vec2 push : {rows.push_a, rows.push_b}) check.within("push", push, 1 << 28);
    for (const Row& row : rows.points) add(row);
    add(rows.tangent);
    check.between("coupling", raw(rows.coupling), -2 * q20_one, 4 * q20_one);
    check.within("carry", raw(rows.carry), 2 * q20_one);
    check.between("pair_mass", raw(rows.pair_mass), 0, 1 << 28);
    check.between("friction", raw(rows.friction), 0, 10 * q20_one);
    check.between("restitution", raw(rows.restitution), 0, q20_one);
    add(motions, extremes::motion);
  }

  void add(const Motions& motions, int32_t limit) {
    for (const Motion& motion : {motions.a, motions.b}) {
      check.within("a motion", motion.linear, limit);
      check.within("a motion", motion.rim, limit);
    }
  }
  PerPoint add(std::string_view name, TwoNumbers numbers, int32_t low, int32_t high) {
    check.between(name, numbers.x, low, high);
    check.between(name, numbers.y, low, high);
    if (rows_.points.size() == 1) check.within(name, numbers.y, 0, "for a second point");
    return {numbers.x, numbers.y};
  }

  Answer answer(auto function) const {
    const Refusal refusal = check.refusal();
    return refusal ? bad_request(refusal->message) : Answer{function()};
  }

  RangeCheck check;

 private:
  void add(const Row& row) {
    check.within("an arm", Vec2{raw(row.arm_a), raw(row.arm_b)}, q20_one);
    check.within("a turn", WideVec2{row.turn_a, row.turn_b}, 3 << 28);
    check.between("mass", raw(row.mass), 0, q20_one);
  }

  const Constraint& rows_;
};

Answer answer_apply_normal(const Constraint& rows, TwoNumbers given, Motions motions) {
  SolverArguments arguments(rows, motions);
  const PerPoint impulses = arguments.add("p", given, -extremes::impulse, extremes::impulse);
  return arguments.answer([&] {
    apply_normal(rows, impulses, motions.a, motions.b);
    return to_json(motions);
  });
}

Answer answer_apply_tangent(const Constraint& rows, int32_t impulse, Motions motions) {
  SolverArguments arguments(rows, motions);
  arguments.check.within("p", impulse, extremes::impulse);
  return arguments.answer([&] {
    apply_tangent(rows, impulse, motions.a, motions.b);
    return to_json(motions);
  });
}

Answer answer_normal_impulses(const Constraint& rows, TwoNumbers given_goals, TwoNumbers given,
                              const Motions& motions) {
  SolverArguments arguments(rows, motions);
  const PerPoint goals = arguments.add("a goal", given_goals, no_goal, -no_goal);
  const PerPoint accumulated = arguments.add("accumulated", given, 0, extremes::impulse);
  return arguments.answer([&] {
    const auto [p0, p1] = normal_impulses(rows, goals, accumulated, motions.a, motions.b);
    return to_json(TwoNumbers{p0, p1});
  });
}

Answer answer_friction_impulse(const Constraint& rows, TwoNumbers given, int32_t accumulated,
                               const Motions& motions) {
  SolverArguments arguments(rows, motions);
  const PerPoint totals = arguments.add("normal_totals", given, 0, extremes::impulse);
  arguments.check.within("accumulated", accumulated, extremes::impulse);
  return arguments.answer(
      [&] { return Json(friction_impulse(rows, totals, accumulated, motions.a, motions.b)); });
}

Answer answer_impact(const Constraint& rows, const ImpactSetup& setup, const Motions& mean,
                     const Motions& end, const Motions& gain) {
  SolverArguments arguments(rows, mean);
  arguments.add(end, extremes::motion);
  arguments.add(gain, extremes::gain);
  arguments.check.within("gap", setup.gap, 1 << 26);
  arguments.check.between("rate", setup.rate, limits::least_tick_rate, limits::tick_rate);
  arguments.check.between("bounce_threshold", setup.bounce_threshold, 0, limits::speed);
  return arguments.answer([&] {
    stages::Scene scene;
    scene.settings = {.solver = first_solver_revision,
                      .tick_rate = setup.rate,
                      .bounce_threshold = setup.bounce_threshold};
    scene.actors.resize(2);
    stages::Contact contact{.pair = {.a = 0, .b = 1}, .constraint = rows};
    contact.manifold.points.push_back({.gap = setup.gap});
    stages::Actor& a = scene.a(contact);
    stages::Actor& b = scene.b(contact);
    std::tie(a.mean, a.end, a.gain) = std::tie(mean.a, end.a, gain.a);
    std::tie(b.mean, b.end, b.gain) = std::tie(mean.b, end.b, gain.b);
    b.bounced = setup.follows_a_bounce;
    const auto [speed, change, time_left] = stages::impact_at(contact, 0, scene);
    return speed == 0 ? Json{}
                      : Json{{"speed", speed}, {"change", change}, {"time_left", raw(time_left)}};
  });
}

Answer answer_goal(int32_t solver_gap) {
  RangeCheck check;
  check.between("r", solver_gap, -extremes::depth, 0);
  const Refusal refusal = check.refusal();
  return refusal ? bad_request(refusal->message) : Answer{Json(stages::push_back(-solver_gap))};
}

Answer answer_until(const Path& path, Q20 time) {
  RangeCheck check;
  check.within("move", path.move, 1 << 22);
  check.within("turn", path.turn, int64_t{1} << 40);
  check.between("t", raw(time), 0, q20_one);
  const Refusal refusal = check.refusal();
  return refusal ? bad_request(refusal->message) : Answer{to_json(path_until(path, time))};
}

// [extremes.fill]
Answer fill_world(OpenWorld& open, uint32_t count) {
  State state = open.manager.state();
  World& world = state.world;
  if (count_bodies(world) != world.statics.all().size() ||
      count_bodies(world) + uint64_t{count} > limits::bodies ||
      count > UINT32_MAX - raw(world.next_id)) {
    return bad_request("the world has a moving body, or no room for so many");
  }
  std::vector<Body>& statics = world.statics.edit();
  for (; count > 0; --count) {
    statics.push_back(
        {.id = world.next_id, .type = BodyType::fixed, .shape = Shape::circle(pixel)});
    world.next_id = BodyId{raw(world.next_id) + 1};
  }
  open.manager.restore(state);
  return hash_of(open);
}

void add_extremes_operations(OperationTable& table) {
  Operations& operations = table.operations;
  operations["extremes.apply_normal"] =
      taking<Constraint, TwoNumbers, Motions>(answer_apply_normal);
  operations["extremes.apply_tangent"] = taking<Constraint, int32_t, Motions>(answer_apply_tangent);
  operations["extremes.normal_impulses"] =
      taking<Constraint, TwoNumbers, TwoNumbers, Motions>(answer_normal_impulses);
  operations["extremes.friction_impulse"] =
      taking<Constraint, TwoNumbers, int32_t, Motions>(answer_friction_impulse);
  operations["extremes.impact"] =
      taking<Constraint, ImpactSetup, Motions, Motions, Motions>(answer_impact);
  operations["extremes.goal"] = taking<int32_t>(answer_goal);
  operations["extremes.until"] = taking<Path, Q20>(answer_until);
  operations["extremes.fill"] = table.handles<OpenWorld>().on<uint32_t>(fill_world);
}

}  // namespace

Layer extremes_layer() {
  return {.name = "extremes", .order = 100, .add_operations = add_extremes_operations};
}

}  // namespace actionnet::kit
