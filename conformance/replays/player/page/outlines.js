// The shape of a body at one position of a recording. Lengths are in the specification's units.
/* exported outlineOf, distanceTo, CIRCLE, CAPSULE */

const FULL_TURN = 2 ** 32;
const CIRCLE = 1;
const CAPSULE = 3;

/**
 * @typedef {object} Outline
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number} kind
 * @property {number} halfX  For colliders, as far as any of them reaches.
 * @property {number} halfY
 * @property {Collider[] | undefined} colliders
 */

/**
 * @param {Recording} recording
 * @param {Track} body
 * @param {number} position
 * @returns {Outline}
 */
function outlineOf(recording, body, position) {
  /** @type {Collider[] | undefined} */
  const colliders = recording.colliders[body.get("colliders", position) - 1];
  const [halfX, halfY] = ["x", "y"].map(
    (name, axis) =>
      colliders
        ?.flatMap(({ points }) => points)
        .reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0) ??
      body.get(`shape.half.${name}`, position),
  );
  return {
    x: body.get("position.x", position),
    y: body.get("position.y", position),
    angle: (body.get("angle", position) / FULL_TURN) * 2 * Math.PI,
    kind: body.get("shape.kind", position),
    halfX,
    halfY,
    colliders,
  };
}

/**
 * @param {Collider} collider
 * @param {number} x  In the body's axes.
 * @param {number} y
 * @returns {number}
 */
function distanceToCollider({ points, isSolid, isClosed }, x, y) {
  let least = Infinity;
  let isInside = false;
  for (let i = isClosed ? 0 : 1; i < points.length; i++) {
    const [[ax, ay], [bx, by]] = [points[(i || points.length) - 1], points[i]];
    const [dx, dy] = [bx - ax, by - ay];
    const along = Math.min(
      Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0, 0),
      1,
    );
    least = Math.min(least, Math.hypot(ax + along * dx - x, ay + along * dy - y));
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) isInside = !isInside;
  }
  return isSolid && isInside ? 0 : least;
}

/**
 * @param {Outline} outline
 * @param {number} x
 * @param {number} y
 * @returns {number} How far outside it the point is; 0 if inside.
 */
function distanceTo({ kind, halfX, halfY, colliders, ...pose }, x, y) {
  const [dx, dy] = [x - pose.x, y - pose.y];
  const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
  const [localX, localY] = [dx * cos + dy * sin, dy * cos - dx * sin];
  if (colliders)
    return Math.min(...colliders.map((one) => distanceToCollider(one, localX, localY)));
  const radius = kind === CIRCLE || kind === CAPSULE ? Math.min(halfX, halfY) : 0;
  const outX = Math.max(Math.abs(localX) - halfX + radius, 0);
  const outY = Math.max(Math.abs(localY) - halfY + radius, 0);
  return Math.max(Math.hypot(outX, outY) - radius, 0);
}
