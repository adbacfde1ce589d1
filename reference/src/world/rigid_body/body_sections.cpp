// [world.sections] The rigid bodies' sections.

#include <algorithm>
#include <array>

#include "actionnet/internal/world/comparison.hpp"
#include "actionnet/internal/world/list_section.hpp"
#include "actionnet/internal/world/rigid_body/body_interest.hpp"
#include "extrapolation.hpp"
#include "geometry_section.hpp"
#include "rigid_body_solver.hpp"

namespace actionnet {
namespace {

// Nothing if it is the very list that the other side has.
template <class T>
std::span<const T> unless_shared(const SharedList<T>& list, const SharedList<T>& other) {
  return list.shares_with(other) ? std::span<const T>{} : list.all();
}

Merged<Body> bodies_of(const World& world, const World& other) {
  return {world.awake, unless_shared(world.sleepers, other.sleepers),
          unless_shared(world.statics, other.statics)};
}

Merged<CachedContact> contacts_of(const World& world, const World& other) {
  return {world.contacts, unless_shared(world.sleeping_contacts, other.sleeping_contacts)};
}

// The bodies of one list that are shown.
void for_each_shown(std::span<const Body> all, const StateView& view, auto visit) {
  // [rooms.view]
  if (all.empty()) return;
  for (const Body* body : *view.bodies) {
    if (!std::less{}(body, all.data()) && !std::less{}(&all.back(), body)) visit(*body);
  }
}

// [rooms.view] The pairs whose two bodies are walls or are shown. The list is in the order of `b`.
template <class T>
void for_each_shown(std::span<const T> all, const StateView& view, auto visit) {
  const auto is_shown = [&](BodyId id) {
    return is_wall(id) || std::binary_search(view.shown.begin(), view.shown.end(), id);
  };
  auto next = all.begin();
  const auto visit_while = [&](auto is_wanted) {
    for (; next != all.end() && is_wanted(key_of(*next).b); ++next) {
      if (is_shown(key_of(*next).a)) visit(*next);
    }
  };
  visit_while(is_wall);
  for (auto id = view.shown.begin(); id != view.shown.end() && next != all.end(); ++id) {
    next =
        std::partition_point(next, all.end(), [id](const T& one) { return key_of(one).b < *id; });
    visit_while([id](BodyId b) { return b == *id; });
  }
}

// A body may be in another list on each side, so one section compares the lists together.
using CompareWorlds = void (*)(ComparePass, const World&, const World&, Comparison&);

void compare_bodies(ComparePass pass, const World& a, const World& b, Comparison& comparison) {
  if (pass != ComparePass::objects) return;
  comparison.compare_sorted(StatePart::body, bodies_of(a, b), bodies_of(b, a));
}

void compare_contacts(ComparePass pass, const World& a, const World& b, Comparison& comparison) {
  if (pass != ComparePass::contacts) return;
  comparison.compare_sorted(StatePart::contact, contacts_of(a, b), contacts_of(b, a));
}

void compare_overlaps(ComparePass pass, const World& a, const World& b, Comparison& comparison) {
  if (pass != ComparePass::contacts) return;
  comparison.compare_sorted<Pair>(StatePart::overlap, {a.overlaps}, {b.overlaps});
}

// One of a World's lists.
template <class List>
class WorldSection final : public ListSection<WorldSection<List>> {
 public:
  constexpr WorldSection(std::string_view own_tag, uint8_t own_rank, List World::*list,
                         CompareWorlds compare_worlds = nullptr)
      : ListSection<WorldSection>(own_tag, own_rank),
        list_(list),
        compare_worlds_(compare_worlds) {}

  const List& list_in(const State& state) const { return state.world.*list_; }
  List& list_in(State& state) const { return state.world.*list_; }

  // [wire.coasting] Only the bodies that are awake are expected to move.
  auto extrapolation(const DeltaBase& base) const {
    if constexpr (std::is_same_v<List, std::vector<Body>>) {
      return delta::BodyExtrapolation{base.state.world.phase, tick_rate_of(base.state), base.age};
    } else {
      return delta::NoExtrapolation{};
    }
  }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    if (compare_worlds_ != nullptr) compare_worlds_(pass, left.world, right.world, comparison);
  }

  // [rooms.view]
  void copy_visible(StateView& view) const override {
    if constexpr (requires { key_of(records_of(list_in(view.whole))[0]).a; }) {
      if (view.has_pairs_of_removed_bodies) {
        return this->set_records(list_in(view.state), list_in(view.last), [&](auto visit) {
          for (const auto& record : records_of(list_in(view.whole))) {
            if (has_both_bodies(view.whole.world, key_of(record))) visit(record);
          }
        });
      }
    }
    if (!view.bodies) {
      list_in(view.state) = list_in(view.whole);
      return;
    }
    this->set_records(list_in(view.state), list_in(view.last), [&](auto visit) {
      for_each_shown(records_of(list_in(view.whole)), view, visit);
    });
  }

 private:
  List World::*list_;
  CompareWorlds compare_worlds_;
};

constexpr WorldSection statics_section("STAT", 2, &World::statics);
constexpr WorldSection sleepers_section("SLEP", 3, &World::sleepers);
constexpr WorldSection sleeping_contacts_section("SCON", 4, &World::sleeping_contacts);
constexpr WorldSection awake_section("MOVE", 5, &World::awake, compare_bodies);
constexpr WorldSection contacts_section("CONT", 6, &World::contacts, compare_contacts);
constexpr WorldSection overlaps_section("OVER", 7, &World::overlaps, compare_overlaps);

// [joints.view]
std::optional<CachedJoint> shown_part(const CachedJoint& cached, const StateView& view) {
  if (!is_shown(*find_joint(view.whole.world, cached.key.joint), view)) return std::nullopt;
  return cached;
}

// [joints.view]
std::optional<Joint> shown_part(const Joint& joint, const StateView& view) {
  return is_shown(joint, view) ? std::optional(joint) : std::nullopt;
}

// [character.view] It must not give away a hidden body that it touches.
std::optional<Character> shown_part(Character character, const StateView& view) {
  const auto is_hidden = [&](BodyId id) {
    return !is_wall(id) && !std::binary_search(view.shown.begin(), view.shown.end(), id);
  };
  if (is_hidden(character.body)) return std::nullopt;
  if (is_hidden(character.floor.body)) character.floor_velocity = {};
  for (Surface* surface : {&character.floor, &character.wall, &character.ceiling}) {
    if (is_hidden(surface->body)) *surface = {};
  }
  return character;
}

// [shapes.sections] One of the lists of records that revision 2 adds.
template <class List>
class LaterSection final : public ListSection<LaterSection<List>> {
 public:
  constexpr LaterSection(std::string_view own_tag, uint8_t own_rank, List World::*list,
                         std::string_view name, ComparePass pass)
      : ListSection<LaterSection>(own_tag, own_rank, second_solver_revision),
        list_(list),
        name_(name),
        pass_(pass) {}

  const List& list_in(const State& state) const { return state.world.*list_; }
  List& list_in(State& state) const { return state.world.*list_; }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    if (pass != pass_ || list_in(left) == list_in(right)) return;
    comparison.compare_records(name_, records_of(list_in(left)), records_of(list_in(right)));
  }

  // [shapes.view]
  void copy_visible(StateView& view) const override {
    if (!view.bodies) {
      list_in(view.state) = list_in(view.whole);
      return;
    }
    this->set_records(list_in(view.state), list_in(view.last), [&](auto visit) {
      for (const auto& record : records_of(list_in(view.whole))) {
        if (const auto shown = shown_part(record, view)) visit(*shown);
      }
    });
  }

 private:
  List World::*list_;
  std::string_view name_;
  ComparePass pass_;
};

constexpr GeometrySection geometries_section;
constexpr LaterSection joints_section("JOIN", 11, &World::joints, "joints", ComparePass::settings);
constexpr LaterSection sleeping_joints_section("SJIM", 12, &World::sleeping_joint_cache,
                                               "sleeping_joint_cache", ComparePass::contacts);
constexpr LaterSection joint_cache_section("JIMP", 13, &World::joint_cache, "joint_cache",
                                           ComparePass::contacts);
constexpr LaterSection characters_section("CHAR", 14, &World::characters, "characters",
                                          ComparePass::objects);

}  // namespace

std::span<const Section* const> RigidBodySolver::sections() const {
  static constexpr std::array<const Section*, 11> all{
      &statics_section,         &sleepers_section,    &sleeping_contacts_section, &awake_section,
      &contacts_section,        &overlaps_section,    &geometries_section,        &joints_section,
      &sleeping_joints_section, &joint_cache_section, &characters_section};
  return all;
}

}  // namespace actionnet
