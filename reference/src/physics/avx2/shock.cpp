// [physics.shock]

#include <algorithm>

#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

using stages::shock_speed;

void shake(Mask lanes, int32_t until_pass, const Batch& batch, Both& now) {
  now.a.note = select(lanes & batch.a_is_dynamic, until_pass, now.a.note);
  now.b.note = select(lanes, until_pass, now.b.note);
}

// True if it shook any body for the next pass.
template <class K>
[[gnu::flatten]] bool absorb(int32_t pass, Batch& batch, Slots& slots) {
  Both now = read_both(slots.now, batch);
  const Mask felt = max(now.a.note, now.b.note) >= pass;
  if (!any(felt)) return false;
  const PerPoints wanted = only_where<K>(
      felt, normal_impulses<K>(batch.constraints, batch.goals, batch.totals, now), batch.totals);
  const Mask jolted = settle_normal<K>(batch.constraints, wanted, batch.totals, now) > shock_speed;
  shake(jolted, pass + 1, batch, now);
  write_both(slots.now, batch, now);
  batch.pushed = batch.pushed | (felt & (either<K>(wanted) > 0));
  return any(jolted);
}

Mask is_struck(const Batch& batch) { return batch.lopsided & (batch.impulse_change > shock_speed); }

}  // namespace

void absorb_shocks(Scene& scene) {
  bool is_felt = false;
  for (const Batch& batch : scene.batches) is_felt |= any(is_struck(batch));
  if (!is_felt) return;

  Slots& slots = scene.slots;
  for (NotedMotion& now : slots.now) now.note = 0;
  for (Batch& batch : scene.batches) {
    batch.totals = batch.impulses;
    if (!any(is_struck(batch))) continue;
    Both now = read_both(slots.now, batch);
    shake(is_struck(batch), 1, batch, now);
    write_both(slots.now, batch, now);
  }
  for (int32_t pass = 1; pass <= stages::shock_passes && std::exchange(is_felt, false); ++pass) {
    for (Batch& batch : scene.batches) {
      is_felt |= as_its_kind(batch, [&]<class K>(K) { return absorb<K>(pass, batch, slots); });
    }
  }
  for (Batch& batch : scene.batches) {
    for (int i = 0; i < 2; ++i) batch.impulses[i] = min(batch.impulses[i], batch.totals[i]);
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
