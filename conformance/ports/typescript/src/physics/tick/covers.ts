/** In revision 2, flush shapes of any kind act as one surface. [shapes.seams] */

import { addTo, groupBy } from "../../lists.js";
import { collideAt } from "../geometry/collide.js";
import { nearestPoint } from "../geometry/manifold.js";
import { isSolid } from "../one-way.js";
import type { ActorPiece } from "./actor.js";
import type { Meeting } from "./contact.js";
import { isSameMotion } from "./motion.js";
import { startingSeparation, type PiecePair } from "./pairs.js";
import type { Tick } from "./tick.js";
import { FLUSH, judge, View, type Verdict } from "./verdict.js";

/** It gives the meetings that remain. */
export function smoothAllSeams(
  tick: Tick,
  meetings: readonly Meeting[],
  pairs: readonly PiecePair[],
): Meeting[] {
  const meetingsOf = new Map<ActorPiece, Meeting[]>();
  for (const meeting of meetings) {
    addTo(meetingsOf, meeting.a, meeting);
    addTo(meetingsOf, meeting.b, meeting);
  }
  const anchored = pairs.filter(({ a }) => !a.actor.isDynamic);
  const pairsOf = groupBy(anchored, ({ b }) => b);
  const hidden = new Set<Meeting>();
  for (const meeting of meetings) {
    const { a, b } = meeting;
    const isCover = (other: Meeting): boolean => other !== meeting && !hidden.has(other);
    const isCoverOfB = (other: Meeting): boolean =>
      isCover(other) && (a.actor.isDynamic || other.b.actor === b.actor);
    const verdict =
      judgeByMeetings(tick, new View(meeting, b), meetingsOf.get(b)?.filter(isCover) ?? []) ??
      judgeByMeetings(tick, new View(meeting, a), meetingsOf.get(a)?.filter(isCoverOfB) ?? []) ??
      judgeByPairs(tick, new View(meeting, b), pairsOf.get(b) ?? []);
    if (verdict === "hidden") hidden.add(meeting);
    else if (verdict !== null) Object.assign(meeting, verdict);
  }
  return meetings.filter((meeting) => !hidden.has(meeting));
}

/** Steps 1 and 2. */
function judgeByMeetings(tick: Tick, view: View, covers: readonly Meeting[]): Verdict {
  if (view.surface.actor.isDynamic && hasLasted(view.meeting)) return null;
  for (const cover of covers) {
    const verdict = judge(tick, view, new View(cover, view.slider));
    if (verdict !== null) return verdict;
  }
  return null;
}

/** Step 3: a surface that the slider has not met may still hide the corner that it will meet. */
function judgeByPairs(tick: Tick, view: View, pairs: readonly PiecePair[]): Verdict {
  const { a, b, time, manifold: own } = view.meeting;
  if (time === 0 || a.actor.isDynamic) return null;
  for (const pair of pairs) {
    if (pair.a === a || !isSameMotion(pair.a.actor.start, a.actor.start)) continue;
    const manifold = collideAt(pair.a, b, time);
    if (manifold.points.length === 0 || manifold.separation > own.separation + FLUSH) continue;
    if (!isSolid(pair.a, b, startingSeparation(pair), manifold.normal)) continue;
    const verdict = judge(tick, view, new View({ ...pair, time, manifold, cached: undefined }, b));
    if (verdict !== null) return verdict === "hidden" ? { time, manifold } : verdict;
  }
  return null;
}

function hasLasted({ cached, manifold }: Meeting): boolean {
  const { feature } = nearestPoint(manifold.points);
  return cached?.points.some((point) => point.feature === feature) ?? false;
}
