// Ties the controls to the stage and the inspector.
/* global readRecording, Stage, colourNumbered, fillTable, worldRows, bodyRows, playerRows */

// An effect that is rarer than this, such as a goal, is marked on the timeline.
const MOST_MARKS = 40;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const recording = readRecording(element("recording", HTMLScriptElement).text);
const canvas = element("stage", HTMLCanvasElement);
const stage = new Stage(canvas, recording);
const scrub = element("scrub", HTMLInputElement);
const tickBox = element("tick", HTMLInputElement);
const chooser = element("chosen", HTMLSelectElement);
const follow = element("follow", HTMLInputElement);
const playButton = element("play", HTMLButtonElement);

let position = 0;
/** @type {{frame: number, time: number | undefined, owed: number} | undefined} Set while it plays. */
let playing;

/**
 * @param {number} ticks
 * @returns {string}
 */
function clockText(ticks) {
  const tenths = Math.floor((ticks * 10) / recording.tickRate);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * @param {number} at  A position.
 * @returns {number} The tick counter wraps.
 */
function tickAt(at) {
  return (recording.firstTick + at) >>> 0;
}

function show() {
  const chosen = recording.bodies[chooser.selectedIndex - 1];
  if (follow.checked && chosen?.exists(position)) stage.centreOn(chosen, position);
  stage.draw(position, chosen);
  scrub.valueAsNumber = position;
  tickBox.valueAsNumber = tickAt(position);
  playButton.textContent = playing ? "Pause" : "Play";
  element("time", HTMLSpanElement).textContent =
    `${clockText(position)} of ${clockText(recording.last)}`;
  fillTable(element("world", HTMLTableElement), worldRows(recording, position));
  fillTable(element("body", HTMLTableElement), bodyRows(recording, chosen, position));
  fillTable(element("players", HTMLTableElement), playerRows(recording, position));
}

/** @param {number} wanted */
function pauseAt(wanted) {
  if (playing) cancelAnimationFrame(playing.frame);
  playing = undefined;
  position = Math.min(Math.max(wanted, 0), recording.last);
  show();
}

/** @param {number} now  In milliseconds. */
function playOn(now) {
  if (!playing) return;
  // A hidden tab gets no frames, and should not leap ahead when it is shown again.
  const seconds = Math.min((now - (playing.time ?? now)) / 1000, 0.25);
  const due =
    playing.owed + seconds * recording.tickRate * Number(element("speed", HTMLSelectElement).value);
  position += Math.floor(due);
  playing = { frame: requestAnimationFrame(playOn), time: now, owed: due % 1 };
  if (position >= recording.last) pauseAt(recording.last);
  else show();
}

function togglePlay() {
  if (playing) return pauseAt(position);
  if (position === recording.last) position = 0;
  playing = { frame: requestAnimationFrame(playOn), time: undefined, owed: 0 };
  show();
}

function goToTypedTick() {
  const tick = Math.round(tickBox.valueAsNumber);
  if (Number.isNaN(tick)) return pauseAt(position);
  const wraps = tickAt(recording.last) < recording.firstTick;
  pauseAt(wraps ? (tick - recording.firstTick) | 0 : tick - recording.firstTick);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  const ownsKey =
    target === tickBox ||
    target instanceof HTMLSelectElement ||
    (key === " " && (target instanceof HTMLButtonElement || target === follow));
  if (ownsKey || event.ctrlKey || event.metaKey || event.altKey) return;
  const stride = event.shiftKey ? recording.tickRate : 1;
  if (key === " ") togglePlay();
  else if (key === "ArrowLeft") pauseAt(position - stride);
  else if (key === "ArrowRight") pauseAt(position + stride);
  else if (key === "Home") pauseAt(0);
  else if (key === "End") pauseAt(recording.last);
  else return;
  event.preventDefault();
}

function listPresentBodies() {
  recording.bodies.forEach((body, i) => (chooser.options[i + 1].hidden = !body.exists(position)));
}

function addMarks() {
  recording.effectNames.forEach((name, kind) => {
    const effects = recording.effects.filter((effect) => effect.kind === kind);
    if (effects.length === 0 || effects.length > MOST_MARKS) return;
    const symbol = document.createElement("span");
    symbol.textContent = "▼";
    symbol.style.color = colourNumbered(kind + 3);
    element("legend", HTMLSpanElement).append(symbol, `${name} `);
    for (const { at } of effects) {
      const mark = document.createElement("button");
      mark.title = `${name}, tick ${tickAt(at)}`;
      mark.style.left = `${(100 * at) / recording.last}%`;
      mark.style.background = colourNumbered(kind + 3);
      mark.addEventListener("click", () => pauseAt(at));
      element("marks", HTMLDivElement).append(mark);
    }
  });
}

function listenToTheStage() {
  /** @type {{x: number, y: number, travelled: number} | undefined} */
  let press;
  canvas.addEventListener("pointerdown", (event) => {
    press = { x: event.clientX, y: event.clientY, travelled: 0 };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!press || event.buttons === 0) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    press = { x: event.clientX, y: event.clientY, travelled: press.travelled + Math.hypot(dx, dy) };
    stage.drag(dx, dy);
    show();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && press.travelled < 5)
      chooser.value = String(stage.bodyUnder(event, position)?.id ?? "");
    press = undefined;
    show();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    stage.zoom(1.2 ** Math.sign(event.deltaY), stage.pointUnder(event));
    show();
  });
  element("fit", HTMLButtonElement).addEventListener("click", () => {
    follow.checked = false;
    stage.fit();
    show();
  });
  for (const [id, by] of Object.entries({ "zoom-in": 0.5, "zoom-out": 2 })) {
    element(id, HTMLButtonElement).addEventListener("click", () => {
      stage.zoom(by);
      show();
    });
  }
  follow.addEventListener("change", show);
  new ResizeObserver(show).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
}

scrub.max = String(recording.last);
element("players-heading", HTMLHeadingElement).hidden = recording.players.length === 0;
chooser.add(new Option("Click one, or choose it here", ""));
for (const { id, name } of recording.bodies) chooser.add(new Option(`${id} ${name}`, String(id)));
addMarks();
listenToTheStage();
playButton.addEventListener("click", togglePlay);
element("back", HTMLButtonElement).addEventListener("click", () => pauseAt(position - 1));
element("forward", HTMLButtonElement).addEventListener("click", () => pauseAt(position + 1));
scrub.addEventListener("input", () => pauseAt(scrub.valueAsNumber));
tickBox.addEventListener("focus", () => pauseAt(position));
tickBox.addEventListener("change", goToTypedTick);
chooser.addEventListener("change", show);
for (const type of ["focus", "pointerdown"]) chooser.addEventListener(type, listPresentBodies);
document.addEventListener("keydown", onKey);
show();
