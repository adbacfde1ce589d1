// Reads the columns that tracks.cpp writes. A position is a count of ticks from the page's first.
/* exported Track, readRecording */

/**
 * @typedef {(number | [number, number])[]} Runs  Each a step, or a step and how often it repeats.
 * @typedef {{id: number, name: string, columns: Record<string, Runs>}} StoredTrack
 * @typedef {{at: number, kind: number, key: number, position: [number, number], strength: number}} Effect
 * @typedef {{points: [number, number][], isSolid: boolean, isClosed: boolean, isSensor: boolean, isOneWay: boolean}} Collider
 * @typedef {object} Recording
 * @property {number} last  The last position.
 * @property {number} firstTick
 * @property {number} tickRate
 * @property {string[]} buttons
 * @property {{name: string, steps: number}[]} axes
 * @property {string[]} effectNames
 * @property {Effect[]} effects  In order of position.
 * @property {Track} world
 * @property {Track[]} players
 * @property {Track[]} bodies
 * @property {Track[]} joints  Each is named by its kind.
 * @property {Collider[][]} colliders  A body's column "colliders" counts these from 1.
 */

class Column {
  /** @param {Runs} runs */
  constructor(runs) {
    // For each run: the position after its last, its value there, and its step.
    this.ends = new Uint32Array(runs.length);
    this.values = new Float64Array(runs.length);
    this.steps = new Float64Array(runs.length);
    let end = 0;
    let value = 0;
    runs.forEach((run, i) => {
      const [step, count] = typeof run === "number" ? [run, 1] : run;
      end += count;
      value += step * count;
      this.ends[i] = end;
      this.values[i] = value;
      this.steps[i] = step;
    });
  }

  /**
   * @param {number} position
   * @returns {number}
   */
  at(position) {
    let low = 0;
    for (let high = this.ends.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.ends[middle] <= position) low = middle + 1;
      else high = middle;
    }
    if (low === this.ends.length) return low === 0 ? 0 : this.values[low - 1];
    return this.values[low] - this.steps[low] * (this.ends[low] - 1 - position);
  }
}

/** The world, a player, a body or a joint, over the whole replay. */
class Track {
  /** @param {StoredTrack} stored */
  constructor(stored) {
    this.id = stored.id;
    this.name = stored.name;
    this.columns = new Map(
      Object.entries(stored.columns).map(([field, runs]) => [field, new Column(runs)]),
    );
  }

  /**
   * @param {string} field  Such as "position.x".
   * @param {number} position
   * @returns {number} 0 if it has no such field.
   */
  get(field, position) {
    return this.columns.get(field)?.at(position) ?? 0;
  }

  /**
   * @param {number} position
   * @returns {boolean}
   */
  exists(position) {
    return this.get("exists", position) === 1;
  }

  /**
   * @param {number} position
   * @returns {[string, number][]} The name and the value of each of the game's variables.
   */
  variables(position) {
    const prefix = "variables.";
    const fields = [...this.columns.keys()].filter((field) => field.startsWith(prefix));
    return fields.map((field) => [field.slice(prefix.length), this.get(field, position)]);
  }
}

/**
 * @param {string} json
 * @returns {Recording}
 */
function readRecording(json) {
  const stored = JSON.parse(json);
  /** @type {(track: StoredTrack) => Track} */
  const read = (track) => new Track(track);
  return {
    ...stored,
    world: read(stored.world),
    players: stored.players.map(read),
    bodies: stored.bodies.map(read),
    joints: stored.joints.map(read),
  };
}
