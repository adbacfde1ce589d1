// Sorts the contacts by colour into batches, and builds their rows.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "levers.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

using stages::colour_count;
constexpr int32_t q28_one = 1 << 28;

constexpr uint32_t ranks = 4;  // For each colour.
// Those that have no colour keep their order, whatever their forms.
constexpr uint32_t uncoloured = ranks * colour_count + form::two_points;

// [physics.solve-order] Leaves in `starts` how many contacts have each rank.
void colour_contacts(Scene& scene) {
  Slots& slots = scene.slots;
  slots.colours.assign(slots.actors.size(), {});
  Colours* colours = slots.colours.data();
  const Link* links = scene.pairs.links.data();
  scene.starts.assign(ranks * (colour_count + 1), 0);
  for (Contact& contact : scene.contacts) {
    if ((links[contact.pair].facts & trait::dynamic) == 0) {
      contact.rank += ranks * (colour_count + 1 + colours[contact.b].anchors++);
      while (scene.starts.size() <= (contact.rank | (ranks - 1))) scene.starts.push_back(0);
    } else {
      const uint32_t taken = colours[contact.a].taken | colours[contact.b].taken;
      const uint32_t first_free = ~taken & (taken + 1);
      colours[contact.a].taken |= first_free;
      colours[contact.b].taken |= first_free;
      contact.rank = first_free == 0 ? uncoloured : contact.rank + ranks * _tzcnt_u32(first_free);
    }
    ++scene.starts[contact.rank];
  }
}

// Each colour begins a batch, and so does each contact that has none.
void sort_contacts(Scene& scene) {
  uint32_t* starts = scene.starts.data();
  starts[uncoloured] *= lane_count;
  uint32_t place = 0;
  scene.first_anchored = 0;
  for (uint32_t colour = 0; ranks * colour < scene.starts.size(); ++colour) {
    const uint32_t first = place;
    for (uint32_t& start : std::span(starts + ranks * colour, ranks)) {
      place += std::exchange(start, place);
    }
    place = (place + lane_count - 1) / lane_count * lane_count;
    if (colour <= colour_count) scene.first_anchored = place / lane_count;
    // Colours are taken from the lowest, so after an unused one only the anchored are left.
    if (place == first) colour = std::max(colour, colour_count);
  }
  scene.sorted_contacts.assign(place, {0, 0, scene.pairs.spare, 0});
  Contact* sorted = scene.sorted_contacts.data();
  for (const Contact& contact : scene.contacts) {
    sorted[starts[contact.rank]] = contact;
    starts[contact.rank] += contact.rank == uncoloured ? lane_count : 1;
  }
}

Ints response_between(const Rows& pushed, const Rows& measured) {
  return q20_one +
         shift_round(
             product(pushed.turn.a, measured.arm.a) + product(pushed.turn.b, measured.arm.b), 28);
}

// `weight` is each body's share × its turn factor.
Rows make_rows(const Arms& arm, const Arms& weight) {
  Rows rows{arm, {scale(weight.a, arm.a), scale(weight.b, arm.b)}};
  rows.mass = ratio(q20_one, response_between(rows, rows));
  return rows;
}

void couple_points(Mask two, Constraints& c) {
  const Rows& first = c.points[0];
  Rows& second = c.points[1];
  second.mass = where(two, second.mass);
  c.coupling = where(two, response_between(first, second));
  c.carry = ratio(c.coupling, response_between(second, second));
  const Ints held = response_between(first, first) - scale(c.coupling, c.carry);
  c.pair_mass = ratio(q20_one, max(held, q20_one / 256));
}

template <int Count>
Arms tangent_arms(const Levers<Count>& levers) {
  Arms rolling{where(levers.a.rolls, q20_one), where(levers.b.rolls, -q20_one)};
  if (levers.a.all_round() && levers.b.all_round()) return rolling;
  const Points& last = levers.points[Count - 1];
  const Points nearest = select(last.gap < levers.points[0].gap, last, levers.points[0]);
  const Vecs on_b = nearest.on_a + along(levers.normal, nearest.gap);
  const Vecs tangent = perp(levers.normal);
  return {levers.a.arm(nearest.on_a, tangent) | rolling.a, levers.b.arm(on_b, tangent) | rolling.b};
}

// [physics.rows], [physics.materials]
template <int Count>
void constrain(const Levers<Count>& levers, const Actors& actors, Batch& batch) {
  const Four a = gather(actors.materials, levers.a.places);
  const Four b = gather(actors.materials, levers.b.places);
  const Ints share_a =
      where(batch.a_is_dynamic, any(batch.a_is_dynamic & (a.a != b.a))
                                    ? div_nearest(Reals(b.a) * q28_one, Reals(a.a + b.a))
                                    : q28_one / 2);
  const Ints share_b = q28_one - share_a;
  const Arms weight{share_a * a.d, share_b * b.d};
  batch.lopsided = batch.a_is_dynamic & (max(a.a, b.a) >= min(a.a, b.a) << 2);

  Constraints& c = batch.constraints;
  c.normal = levers.normal;
  c.push_a = along(c.normal, share_a);
  c.push_b = along(c.normal, share_b);
  batch.is_round = Count == 1 && levers.a.all_round() && levers.b.all_round();
  for (int i = 0; i < Count && !batch.is_round; ++i) {
    c.points[i] = make_rows(levers.arms[i], weight);
  }
  if constexpr (Count == 2) couple_points(levers.two, c);
  c.tangent = make_rows(tangent_arms(levers), weight);

  const Ints mean_friction = any(a.c != b.c) ? isqrt(Reals(a.c * b.c) * q20_one) : a.c << 10;
  c.friction = div_nearest_small(Reals(mean_friction) * 1024, per_mille);
  c.restitution = div_nearest_small(Reals(max(a.b, b.b) << 20), per_mille);
}

// [physics.cache] Two records of a CachedContact are read. One ends with the first point, and the
// other has the second point, their number and the friction.
template <int Count>
void recall_impulses(const Levers<Count>& levers, const Scene& scene, Batch& batch) {
  static_assert(offsetof(CachedContact, points) == 16 && sizeof(CachedPoint) == 8 &&
                offsetof(CachedContact, friction) == 36);
  batch.cached = has(levers.link.d, is_cached);
  batch.impulses = {0, 0};
  batch.friction = 0;
  batch.loaded = all_or_none(false);
  if (!any(batch.cached)) return;

  const auto read_half = [&](size_t offset) {
    const CachedContact* cache = scene.world->contacts.data();
    const uint32_t* places = scene.pairs.cache_places.data();
    return read_each([&](int lane) {
      return reinterpret_cast<const char*>(cache + places[batch.pairs[lane]]) + offset;
    });
  };
  const Four front = read_half(8);
  const Four back = read_half(24);
  for (int i = 0; i < Count; ++i) {
    const Ints feature = levers.points[i].feature;
    batch.impulses[i] =
        where(batch.cached, select((back.c == 2) & ((back.a & 0xFFFF) == feature), back.b,
                                   where((front.c & 0xFFFF) == feature, front.d)));
  }
  batch.loaded = either<Kind<Count>>(batch.impulses) > 0;
  batch.friction = where(batch.loaded, back.d);
}

// [physics.guard]
template <int Count>
void mark_tangled(const Levers<Count>& levers, Mask a_is_dynamic, Scene& scene) {
  Actors& actors = scene.actors;
  const Ints limit = depth_limit(levers.a.thickness, levers.b.thickness);
  const Mask tangled = (levers.time == 0) & (-levers.heading.c > limit + (limit >> 2));
  each_lane(tangled, [&](uint32_t lane) {
    scene.has_tangles = true;
    const bool is_anchored = (bits_of(a_is_dynamic) >> lane & 1) == 0;
    actors.marks[levers.b.places[lane]] |=
        is_anchored ? mark::tangled | mark::buried : mark::tangled;
    if (!is_anchored) actors.marks[levers.a.places[lane]] |= mark::tangled;
  });
}

template <int Count>
[[gnu::flatten]] void fill_batch(Batch& batch, Scene& scene) {
  const Levers<Count> levers(batch.pairs, scene);
  batch.a_is_dynamic = has(levers.link.d, trait::dynamic);
  batch.bounced = batch.pushed = all_or_none(false);
  constrain(levers, scene.actors, batch);
  recall_impulses(levers, scene, batch);
  mark_tangled(levers, batch.a_is_dynamic, scene);

  batch.gaps[1] = no_point;
  for (int i = 0; i < Count; ++i) batch.gaps[i] = levers.points[i].gap;
  if (any_nonzero(levers.time)) {
    const Both mean = read_both(scene.slots.mean, batch);
    for (int i = 0; i < Count; ++i) {
      batch.gaps[i] =
          levers.gap_at_start(i, levers.closing(i, mean), scene.plain.settings.tick_rate);
    }
  }
  scene.can_bounce |= any_nonzero(batch.constraints.restitution);
  scene.can_shock |= any(batch.lopsided);
}

// The pairs of the fourth batch from this one, and the bodies of the second.
void prefetch_batches(size_t batch, const Scene& scene) {
  const Pairs& pairs = scene.pairs;
  const Actors& actors = scene.actors;
  for (size_t i = batch * lane_count; i < (batch + 1) * lane_count; ++i) {
    prefetch(scene.sorted_contacts[i + 4 * lane_count].pair, pairs.links, pairs.headings,
             pairs.points[0]);
    const Link& link = pairs.links[scene.sorted_contacts[i + 2 * lane_count].pair];
    for (const uint32_t actor : {link.a, link.b}) prefetch(actor, actors.forms, actors.materials);
  }
}

}  // namespace

void make_batches(Scene& scene) {
  colour_contacts(scene);
  sort_contacts(scene);
  scene.can_bounce = scene.can_shock = scene.has_tangles = false;
  scene.batches.resize(scene.sorted_contacts.size() / lane_count);
  for (size_t i = 0; i < scene.batches.size(); ++i) {
    if (is_large(scene.actors) && i + 4 < scene.batches.size()) prefetch_batches(i, scene);
    Batch& batch = scene.batches[i];
    const Contact* eight = &scene.sorted_contacts[i * lane_count];
    batch.is_sparse = eight[lane_count / 2].pair == scene.pairs.spare;
    const Four contact = read_each(
        [&](int lane) { return eight + (batch.is_sparse ? lane / 2 + lane % 2 * 4 : lane); });
    batch.is_fixed = !any_nonzero(contact.a);
    batch.a = Places(contact.a);
    batch.b = Places(contact.b);
    batch.pairs = Places(contact.c);
    batch.has_two_points = any(has(contact.d, form::two_points));
    (batch.has_two_points ? fill_batch<2> : fill_batch<1>)(batch, scene);
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
