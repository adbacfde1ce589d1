// The tables beside the stage. Every name reaches the page as text, never as markup.
/* exported fillTable, worldRows, bodyRows, playerRows */
/* global outlineOf, CIRCLE, CAPSULE */

/** @typedef {[string, string][]} Rows */

/**
 * @param {HTMLTableElement} table
 * @param {Rows} rows
 */
function fillTable(table, rows) {
  while (table.rows.length > rows.length) table.deleteRow(-1);
  rows.forEach((texts, i) => {
    const row = table.rows[i] ?? table.insertRow();
    if (row.cells.length === 0)
      row.append(document.createElement("th"), document.createElement("td"));
    texts.forEach((text, k) => {
      // Left alone if it is the same, so that it can be selected and copied during play.
      if (row.cells[k].textContent !== text) row.cells[k].textContent = text;
    });
  });
}

/**
 * @param {Track} track
 * @param {number} position
 * @returns {Rows}
 */
function variableRows(track, position) {
  return track.variables(position).map(([name, value]) => [name, String(value)]);
}

/**
 * @param {Recording} recording
 * @param {number} position
 * @returns {Rows}
 */
function worldRows({ world, effects, effectNames }, position) {
  /** @type {Rows} */
  const rows = [
    ["hash", world.get("hash", position).toString(16).padStart(8, "0")],
    ...variableRows(world, position),
  ];
  const names = effects
    .filter((effect) => effect.at === position)
    .map((effect) => effectNames[effect.kind]);
  if (effectNames.length > 0) rows.push(["effects", [...new Set(names)].join(", ")]);
  return rows;
}

/**
 * @param {Recording} recording
 * @param {Track} body
 * @param {number} position
 * @returns {string}
 */
function shapeText(recording, body, position) {
  const { colliders, kind, halfX, halfY } = outlineOf(recording, body, position);
  if (colliders) return colliders.length === 1 ? "1 collider" : `${colliders.length} colliders`;
  if (kind === CIRCLE) return `circle of radius ${halfX / 1000}`;
  return `${kind === CAPSULE ? "capsule" : "box"} ${halfX / 500} × ${halfY / 500}`;
}

/**
 * What a character touches, and what each of the body's joints bears.
 * @param {Recording} recording
 * @param {Track} body
 * @param {number} position
 * @returns {Rows}
 */
function attachmentRows({ bodies, joints }, body, position) {
  /** @type {(id: number) => string} */
  const nameOf = (id) =>
    bodies.find((one) => one.id === id)?.name ?? (id === 0 ? "none" : `body ${id}`);
  const surfaces = body.get("is_character", position) === 1 ? ["floor", "wall", "ceiling"] : [];
  /** @type {Rows} */
  const rows = surfaces.map((surface) => [surface, nameOf(body.get(surface, position))]);
  for (const joint of joints) {
    /** @type {(field: string) => number} */
    const get = (field) => joint.get(field, position);
    if (!joint.exists(position) || (get("a") !== body.id && get("b") !== body.id)) continue;
    const other = nameOf(get("a") === body.id ? get("b") : get("a"));
    const force = (Math.hypot(get("force.x"), get("force.y")) / 1000).toFixed(1);
    rows.push([`joint ${joint.id}`, `${joint.name} to ${other}, force ${force}`]);
  }
  return rows;
}

/**
 * In pixels, seconds and degrees, as a scenario is. Thousandths are exact.
 * @param {Recording} recording
 * @param {Track | undefined} body
 * @param {number} position
 * @returns {Rows}
 */
function bodyRows(recording, body, position) {
  if (!body) return [];
  if (!body.exists(position)) return [["exists", "not at this tick"]];
  /** @type {(field: string) => number} */
  const get = (field) => body.get(field, position);
  /** @type {(field: string) => string} */
  const pair = (field) =>
    `${(get(`${field}.x`) / 1000).toFixed(3)}, ${(get(`${field}.y`) / 1000).toFixed(3)}`;
  const flags = ["sensor", "lock_rotation", "asleep"].filter((flag) => get(flag) === 1);
  return [
    ["type", [["dynamic", "kinematic", "static"][get("type")], ...flags].join(", ")],
    ["shape", shapeText(recording, body, position)],
    ["position", pair("position")],
    ["velocity", pair("velocity")],
    ["angle", `${(((get("angle") | 0) / 2 ** 32) * 360).toFixed(3)}°`],
    ["spin", `${((get("spin") / 65536 / Math.PI) * 180).toFixed(3)}°/s`],
    .../** @type {Rows} */ (
      ["mass", "restitution", "friction", "drag"].map((field) => [field, String(get(field) / 1000)])
    ),
    ["layer, mask", `0x${get("layer").toString(16)}, 0x${get("mask").toString(16)}`],
    ...attachmentRows(recording, body, position),
    ...variableRows(body, position),
  ];
}

/**
 * @param {Recording} recording
 * @param {number} position
 * @returns {Rows}
 */
function playerRows({ players, buttons, axes }, position) {
  return players
    .filter((player) => player.exists(position))
    .map((player) => {
      const held = buttons.filter((_, i) => (player.get("input.buttons", position) >>> i) & 1);
      const tilts = axes.map(({ name }, i) => `${name}=${player.get(`input.axes.${i}`, position)}`);
      const variables = variableRows(player, position).map((row) => row.join(" "));
      return [
        String(player.id),
        `${[...held, ...tilts].join("  ") || "·"}\n${variables.join(", ")}`,
      ];
    });
}
