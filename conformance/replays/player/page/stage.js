// Draws one position of a recording on the canvas. Lengths are in the specification's units.
/* exported Stage, colourNumbered */
/* global outlineOf, distanceTo, CIRCLE, CAPSULE */

const STATIC = 2;
const EFFECT_SECONDS = 0.3;

/**
 * Blue and orange come first, since they stay apart under every common colour blindness.
 * @param {number} number  From 1.
 * @returns {string}
 */
function colourNumbered(number) {
  const colours = [
    "#3584e4",
    "#f08018",
    "#26a269",
    "#c061cb",
    "#d4a800",
    "#17a5b5",
    "#e0506a",
    "#986a44",
  ];
  return colours[Math.abs(number - 1) % colours.length];
}

class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Recording} recording
   */
  constructor(canvas, recording) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.recording = recording;
    this.home = this.findBounds();
    this.view = { ...this.home };
    this.unit = 1; // scale(), kept for the length of one drawing.
  }

  /** @returns {{x: number, y: number, width: number, height: number}} The walls, or else wherever the movers go. */
  findBounds() {
    const { world, bodies, last } = this.recording;
    const [width, height] = [world.get("size.x", 0), world.get("size.y", 0)];
    if (width > 0) return { x: width / 2, y: height / 2, width, height };
    const movers = bodies.filter((body) => body.get("type", last) !== STATIC);
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const body of movers.length > 0 ? movers : bodies) {
      for (let sample = 0; sample <= 50; sample++) {
        const position = Math.round((last * sample) / 50);
        if (!body.exists(position)) continue;
        const { x, y, halfX, halfY } = outlineOf(this.recording, body, position);
        const reach = Math.hypot(halfX, halfY) + 50_000;
        [left, right] = [Math.min(left, x - reach), Math.max(right, x + reach)];
        [top, bottom] = [Math.min(top, y - reach), Math.max(bottom, y + reach)];
      }
    }
    if (left > right) return { x: 0, y: 0, width: 1e6, height: 1e6 };
    return {
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      width: right - left,
      height: bottom - top,
    };
  }

  /** @returns {number} CSS pixels to the unit. */
  scale() {
    return (
      0.97 *
      Math.min(
        this.canvas.clientWidth / this.view.width,
        this.canvas.clientHeight / this.view.height,
      )
    );
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  pointUnder(event) {
    return [
      this.view.x + (event.offsetX - this.canvas.clientWidth / 2) / this.scale(),
      this.view.y + (event.offsetY - this.canvas.clientHeight / 2) / this.scale(),
    ];
  }

  /**
   * @param {Track} body
   * @param {number} position
   */
  centreOn(body, position) {
    const { x, y } = outlineOf(this.recording, body, position);
    Object.assign(this.view, { x, y });
  }

  fit() {
    this.view = { ...this.home };
  }

  /**
   * @param {number} dx  In CSS pixels.
   * @param {number} dy
   */
  drag(dx, dy) {
    this.view.x -= dx / this.scale();
    this.view.y -= dy / this.scale();
  }

  /**
   * @param {number} by  Above 1 shows more.
   * @param {[number, number]} about  The point that stays where it is.
   */
  zoom(by, [x, y] = [this.view.x, this.view.y]) {
    const wanted = this.view.width * by;
    const factor = Math.min(Math.max(wanted, 1000), 1e10) / this.view.width;
    const { view } = this;
    this.view = {
      x: x + (view.x - x) * factor,
      y: y + (view.y - y) * factor,
      width: view.width * factor,
      height: view.height * factor,
    };
  }

  /**
   * @param {MouseEvent} event
   * @param {number} position
   * @returns {Track | undefined} The smallest body under the pointer or close to it.
   */
  bodyUnder(event, position) {
    const [x, y] = this.pointUnder(event);
    const near = this.recording.bodies
      .filter((body) => body.exists(position))
      .map((body) => ({ body, outline: outlineOf(this.recording, body, position) }))
      .filter(({ outline }) => distanceTo(outline, x, y) * this.scale() <= 4);
    near.sort((a, b) => a.outline.halfX * a.outline.halfY - b.outline.halfX * b.outline.halfY);
    return near[0]?.body;
  }

  /**
   * @param {number} position
   * @param {Track | undefined} chosen
   */
  draw(position, chosen) {
    const { canvas, pen } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.unit = this.scale();
    const style = getComputedStyle(canvas);
    const [page, text] = [style.getPropertyValue("--page"), style.getPropertyValue("--text")];

    this.drawFloor(position, page, text);
    for (const body of this.recording.bodies) {
      if (body.exists(position)) this.drawBody(body, position, text);
    }
    for (const joint of this.recording.joints) {
      if (joint.exists(position)) this.drawJoint(joint, position, text);
    }
    this.drawEffects(position);
    if (chosen?.exists(position)) this.drawChoice(chosen, position, text);
  }

  /**
   * The canvas works in single precision, so it is given screen coordinates and not the world's.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  onScreen(x, y) {
    return [(x - this.view.x) * this.unit, (y - this.view.y) * this.unit];
  }

  /**
   * Nothing beyond the walls is drawn.
   * @param {number} position
   * @param {string} fill
   * @param {string} edge
   */
  drawFloor(position, fill, edge) {
    const { pen, recording } = this;
    const [width, height] = [
      recording.world.get("size.x", position),
      recording.world.get("size.y", position),
    ];
    if (width === 0) return;
    pen.rect(...this.onScreen(0, 0), width * this.unit, height * this.unit);
    Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 2 });
    pen.stroke();
    pen.fill();
    pen.clip();
  }

  /**
   * A player's bodies take the colour of its variable "team", if the game has one, or else of its seat.
   * @param {Track} body
   * @param {number} position
   * @returns {string}
   */
  colourOf(body, position) {
    const seat = body.get("owner", position);
    const owner = this.recording.players.find((player) => player.id === seat);
    if (owner) return colourNumbered(owner.get("variables.team", position) || seat);
    if (body.get("type", position) === STATIC) return "#8a93a3";
    return this.recording.players.length > 0 ? "#f2d94e" : colourNumbered(body.id - 4);
  }

  /**
   * @param {Outline} outline
   * @param {number} margin  In CSS pixels.
   */
  trace({ x, y, angle, halfX, halfY, kind }, margin) {
    const { pen } = this;
    const [across, down] = [
      Math.max(halfX * this.unit, 1.5) + margin,
      Math.max(halfY * this.unit, 1.5) + margin,
    ];
    pen.save();
    pen.translate(...this.onScreen(x, y));
    pen.rotate(angle);
    pen.beginPath();
    const rounding = kind === CAPSULE ? Math.min(across, down) : 0;
    if (kind === CIRCLE) pen.arc(0, 0, across, 0, 2 * Math.PI);
    else pen.roundRect(-across, -down, 2 * across, 2 * down, rounding);
    pen.restore();
  }

  /**
   * @param {Outline} outline
   * @param {Collider} collider
   */
  traceCollider({ x, y, angle }, { points, isClosed }) {
    const { pen } = this;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    pen.beginPath();
    for (const [px, py] of points) {
      pen.lineTo(...this.onScreen(x + px * cos - py * sin, y + px * sin + py * cos));
    }
    if (isClosed) pen.closePath();
  }

  /**
   * With the pen's colours. A one-way collider is paler, and a sensor is dashed.
   * @param {Outline} outline
   * @param {Collider} collider
   * @param {boolean} isSensor
   */
  drawCollider(outline, collider, isSensor) {
    const { pen } = this;
    this.traceCollider(outline, collider);
    pen.globalAlpha = isSensor ? 0.3 : collider.isOneWay ? 0.55 : 1;
    if (collider.isSolid) pen.fill();
    Object.assign(pen, { lineWidth: collider.isSolid ? 1 : 2, globalAlpha: 0.8 });
    pen.setLineDash(isSensor ? [4, 3] : []);
    pen.stroke();
    pen.setLineDash([]);
    pen.globalAlpha = 1;
  }

  /**
   * A ring at each anchor, and a line between them.
   * @param {Track} joint
   * @param {number} position
   * @param {string} ink
   */
  drawJoint(joint, position, ink) {
    const { pen } = this;
    const anchors = ["anchor_a", "anchor_b"].map((name) =>
      this.onScreen(joint.get(`${name}.x`, position), joint.get(`${name}.y`, position)),
    );
    Object.assign(pen, { strokeStyle: ink, lineWidth: 1.5 });
    pen.beginPath();
    for (const anchor of anchors) pen.lineTo(...anchor);
    for (const [x, y] of anchors) {
      pen.moveTo(x + 3, y);
      pen.arc(x, y, 3, 0, 2 * Math.PI);
    }
    pen.stroke();
  }

  /**
   * @param {Track} body
   * @param {number} position
   * @param {string} ink
   */
  drawBody(body, position, ink) {
    const { pen } = this;
    const outline = outlineOf(this.recording, body, position);
    const isSensor = body.get("sensor", position) === 1;
    const isStatic = body.get("type", position) === STATIC;
    const colour = this.colourOf(body, position);
    Object.assign(pen, {
      fillStyle: colour,
      strokeStyle: isStatic && !isSensor ? colour : ink,
      lineWidth: 1,
      globalAlpha: isSensor ? 0.3 : 1,
    });
    const [x, y] = this.onScreen(outline.x, outline.y);
    const radius = outline.halfX * this.unit;
    const player = this.recording.players.find(
      (one) => one.exists(position) && one.get("body", position) === body.id,
    );
    if (outline.colliders) {
      for (const one of outline.colliders)
        this.drawCollider(outline, one, isSensor || one.isSensor);
    } else {
      this.trace(outline, 0);
      pen.fill();
      if (outline.kind === CIRCLE && !isStatic && !player) pen.lineTo(x, y); // A spoke shows its spin.
      pen.globalAlpha = 0.7;
      pen.setLineDash(isSensor ? [4, 3] : []);
      pen.stroke();
      pen.setLineDash([]);
      pen.globalAlpha = 1;
    }
    if (!player || radius < 6) return;
    Object.assign(pen, {
      fillStyle: "#10141a",
      font: `600 ${Math.min(radius, 28)}px system-ui`,
      textAlign: "center",
      textBaseline: "middle",
    });
    pen.fillText(String(player.id), x, y);
  }

  /** @param {number} position  Each recent effect that has a place is a widening ring. */
  drawEffects(position) {
    const { pen, recording } = this;
    for (const effect of recording.effects) {
      const age = (position - effect.at) / (EFFECT_SECONDS * recording.tickRate);
      if (age < 0) break;
      if (age >= 1 || effect.position.every((coordinate) => coordinate === 0)) continue;
      Object.assign(pen, {
        strokeStyle: colourNumbered(effect.kind + 3),
        lineWidth: 2,
        globalAlpha: 1 - age,
      });
      pen.beginPath();
      pen.arc(...this.onScreen(...effect.position), 8 + 22 * age, 0, 2 * Math.PI);
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /**
   * A frame around it, and a line as long as a quarter of a second's travel.
   * @param {Track} body
   * @param {number} position
   * @param {string} ink
   */
  drawChoice(body, position, ink) {
    const { pen } = this;
    const outline = outlineOf(this.recording, body, position);
    const [vx, vy] = [body.get("velocity.x", position), body.get("velocity.y", position)];
    Object.assign(pen, { strokeStyle: ink, lineWidth: 2 });
    for (const collider of outline.colliders ?? []) {
      this.traceCollider(outline, collider);
      pen.stroke();
    }
    if (!outline.colliders) this.trace(outline, 4);
    pen.moveTo(...this.onScreen(outline.x, outline.y));
    pen.lineTo(...this.onScreen(outline.x + vx / 4, outline.y + vy / 4));
    pen.stroke();
  }
}
