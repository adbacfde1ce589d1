// [physics.first-strike] It can remove only a contact that a sweep found, so it looks only at the
// contacts of those contacts' bodies.

#include <algorithm>

#include "levers.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

// A body that has no swept contact, and whose strike is therefore of no interest.
constexpr Q20 unwatched{q20_one + 1};

void watch_swept_bodies(Scene& scene) {
  Table<Q20>& strikes = scene.slots.strikes;
  strikes.assign(scene.slots.actors.size(), unwatched);
  const Heading* headings = scene.pairs.headings.data();
  scene.swept.resize(scene.contacts.size());
  size_t count = 0;
  for (uint32_t i = 0; i < scene.contacts.size(); ++i) {
    scene.swept[count] = i;
    count += static_cast<size_t>(time_of(headings[scene.contacts[i].pair]) != Q20{});
  }
  scene.swept.resize(count);
  for (const uint32_t i : scene.swept) {
    strikes[scene.contacts[i].a] = strikes[scene.contacts[i].b] = end_of_tick;
  }
  strikes[0] = unwatched;
}

void choose_watched_contacts(Scene& scene) {
  const Table<Q20>& strikes = scene.slots.strikes;
  scene.chosen.resize(scene.contacts.size());
  size_t count = 0;
  for (uint32_t i = 0; i < scene.contacts.size(); ++i) {
    const Contact& contact = scene.contacts[i];
    scene.chosen[count] = i;
    count += static_cast<size_t>(std::min(strikes[contact.a], strikes[contact.b]) != unwatched);
  }
  scene.chosen.resize(count);
  scene.chosen.pad(scene.chosen[0]);
}

template <int Count>
[[gnu::flatten]] void note_strikes(const uint32_t* chosen, const Four& contact, Scene& scene) {
  const int32_t rate = scene.plain.settings.tick_rate;
  const Places a(contact.a);
  const Places b(contact.b);
  const Levers<Count> levers(Places(contact.c), scene);
  const auto both = [&](const Table<NotedMotion>& table) {
    return Both{as_motions(gather(table, a)), as_motions(gather(table, b))};
  };
  const Both mean = both(scene.slots.mean);
  const Both start = both(scene.slots.start);
  PerPoints gaps{no_point, no_point};
  PerPoints closing{0, 0};
  Ints strike = q20_one;
  for (int i = 0; i < Count; ++i) {
    closing[i] = levers.closing(i, mean);
    gaps[i] = levers.gap_at_start(i, closing[i], rate);
    const Ints gap = max(gaps[i], 0);
    const Ints closed = div_nearest_small(Reals(levers.closing(i, start)), rate);
    const Mask strikes = closed - gap > stages::contact_margin;
    strike = min(strike, ratio(select(strikes, gap, 1), select(strikes, closed, 1)));
  }
  scatter(scene.approaches, chosen, {gaps[0], gaps[1], closing[0], closing[1]});

  const Places of_a(select(has(levers.link.d, trait::dynamic), strike, q20_one));
  const Places of_b(strike);
  Table<Q20>& strikes = scene.slots.strikes;
  for (uint32_t lane = 0; lane < lane_count; ++lane) {
    strikes[a[lane]] = std::min(strikes[a[lane]], Q20{static_cast<int32_t>(of_a[lane])});
    strikes[b[lane]] = std::min(strikes[b[lane]], Q20{static_cast<int32_t>(of_b[lane])});
  }
}

bool comes_too_late(uint32_t index, const Scene& scene) {
  const Contact& contact = scene.contacts[index];
  const Q20 strike = std::min(scene.slots.strikes[contact.a], scene.slots.strikes[contact.b]);
  if (strike >= time_of(scene.pairs.headings[contact.pair])) return false;
  const Approach& approach = scene.approaches[index];
  const auto is_far = [&](size_t i) {
    const int64_t closed = actionnet::div_nearest(actionnet::scale(approach.closing[i], strike),
                                                  scene.plain.settings.tick_rate);
    return approach.gaps[i] - closed > stages::contact_margin;
  };
  return is_far(0) && is_far(1);
}

}  // namespace

void drop_late_contacts(Scene& scene) {
  watch_swept_bodies(scene);
  if (scene.swept.empty()) return;
  choose_watched_contacts(scene);
  scene.approaches.resize(scene.contacts.size());
  for (size_t i = 0; i < scene.chosen.size(); i += lane_count) {
    const uint32_t* chosen = &scene.chosen[i];
    const Four contact = gather(scene.contacts, chosen);
    (any(contact.d == form::two_points) ? note_strikes<2> : note_strikes<1>)(chosen, contact,
                                                                             scene);
  }
  bool any_late = false;
  for (const uint32_t index : scene.swept) {
    if (!comes_too_late(index, scene)) continue;
    scene.contacts[index].b = 0;
    any_late = true;
  }
  if (!any_late) return;
  const Contact* end = std::remove_if(scene.contacts.begin(), scene.contacts.end(),
                                      [](const Contact& contact) { return contact.b == 0; });
  scene.contacts.resize(static_cast<size_t>(end - scene.contacts.begin()));
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
