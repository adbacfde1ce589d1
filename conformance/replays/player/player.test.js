// Drives the page in headless Chromium, as a person would. ACTIONNET and CHROMIUM name the programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "actionnet player "));
let browser;

const soccer = (ticks) => `game = "soccer"\nticks = ${ticks}\n[[player]]\ncount = 8\nbot = true\n`;
const goalAt200 = '[[command]]\ntick = 200\ncommand = "goal"\nargs = [2]\n';

function actionnet(...args) {
  return execFileSync(process.env.ACTIONNET, args, { cwd: folder, encoding: "utf8" });
}

function run(scenario, ...flags) {
  writeFileSync(join(folder, "s.toml"), scenario);
  return JSON.parse(actionnet("run", "s.toml", "--json", ...flags));
}

// The page's clock is the test's, so nothing here waits for real time.
async function open(
  t,
  scenario,
  { name = "match.replay", flags = [], edit = (bytes) => bytes } = {},
) {
  run(scenario, "--record", name);
  writeFileSync(join(folder, name), edit(readFileSync(join(folder, name))));
  actionnet("replay", name, "--html", "page.html", ...flags);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const url = pathToFileURL(join(folder, "page.html")).href;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  await page.clock.install({ time: 0 });
  await page.goto(url);
  await page.clock.pauseAt(3_600_000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  return page;
}

const tick = async (page) => Number(await page.inputValue("#tick"));
const cell = (page, table, label) =>
  page.locator(`#${table} tr:has(th:text-is("${label}")) td`).textContent();
const picture = (page) => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test("it plays at the chosen speed, pauses, and stops at the end", async (t) => {
  const page = await open(t, soccer(600));
  await page.click("#play");
  await page.clock.runFor(1000);
  assert.ok(Math.abs((await tick(page)) - 60) <= 2);
  await page.selectOption("#speed", "4");
  await page.clock.runFor(1000);
  assert.ok(Math.abs((await tick(page)) - 300) <= 6);
  await page.click("#play");
  const paused = await tick(page);
  await page.clock.runFor(1000);
  assert.equal(await tick(page), paused);
  await page.click("#play");
  await page.clock.runFor(2000);
  assert.equal(await tick(page), 600);
  assert.equal(await page.textContent("#play"), "Play");
});

test("it steps and scrubs both ways, by button, key, slider and number", async (t) => {
  const page = await open(t, soccer(600));
  const start = await picture(page);
  await page.click("#back");
  assert.equal(await tick(page), 0);
  await page.locator("#scrub").fill("400");
  await page.click("#forward");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowLeft");
  assert.equal(await tick(page), 342);
  assert.notEqual(await picture(page), start);
  await page.keyboard.press("Home");
  assert.equal(await picture(page), start);
  await page.fill("#tick", "9999");
  await page.keyboard.press("Enter");
  assert.equal(await tick(page), 600);
});

test("the inspector shows what the simulation had at that tick", async (t) => {
  const page = await open(t, soccer(900) + goalAt200);
  for (const at of [777, 250]) {
    const truth = run(soccer(at) + goalAt200);
    await page.locator("#scrub").fill(String(at));
    assert.equal(await cell(page, "world", "hash"), truth.hash);
    assert.equal(await cell(page, "world", "right_score"), String(truth.variables.right_score));
    assert.match(await cell(page, "players", "2"), /team 2/);
    for (const body of truth.bodies) {
      await page.selectOption("#chosen", String(body.id));
      for (const field of ["position", "velocity"]) {
        assert.equal(
          await cell(page, "body", field),
          body[field].map((x) => x.toFixed(3)).join(", "),
        );
      }
    }
  }
});

test("a click chooses the body under it, also after the view is moved", async (t) => {
  const page = await open(t, soccer(10));
  const box = await page.locator("#stage").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const chosenAt = async (...point) => {
    await page.mouse.click(...point);
    return page.locator("#chosen option:checked").textContent();
  };
  assert.equal(await chosenAt(x, y), "5 ball");
  await page.mouse.down();
  await page.mouse.move(x + 100, y);
  await page.mouse.up();
  assert.equal(await chosenAt(x + 100, y), "5 ball");
  assert.match(await chosenAt(x + 130, y), /Click one/);
  await page.click("#fit");
  assert.equal(await chosenAt(x, y), "5 ball");
});

test("the view follows the chosen body, and zooms", async (t) => {
  const page = await open(t, soccer(600));
  await page.selectOption("#chosen", "5");
  await page.check("#follow");
  await page.locator("#scrub").fill("500");
  const before = await picture(page);
  await page.click("#zoom-in");
  assert.notEqual(await picture(page), before);
  await page.locator("#stage").click();
  assert.equal(await page.inputValue("#chosen"), "5");
});

test("a goal is marked on the timeline, and the mark leads to it", async (t) => {
  const page = await open(t, soccer(600) + goalAt200, { flags: ["--from", "150", "--to", "500"] });
  assert.equal(await tick(page), 150);
  await page.getByTitle("goal, tick 200").click();
  assert.equal(await tick(page), 200);
  assert.match(await cell(page, "world", "effects"), /goal/);
});

test("a body exists only between its spawn and its despawn", async (t) => {
  const page = await open(
    t,
    'ticks = 9\n[[body]]\nname = "b"\ncircle = 9\nposition = [5, 5]\nspawn_tick = 3\n[[command]]\ntick = 6\nbody = "b"\ndespawn = true\n',
  );
  await page.selectOption("#chosen", "5");
  let seen = "";
  for (let at = 0; at <= 9; at++) {
    await page.locator("#scrub").fill(String(at));
    seen += (await page.textContent("#body")).includes("position") ? "x" : ".";
  }
  assert.equal(seen, "...xxx....");
});

test("a recording that was cut short says so", async (t) => {
  const page = await open(t, soccer(600), {
    edit: (bytes) => bytes.subarray(0, bytes.length - 3000),
  });
  assert.match(await page.textContent(".note"), /cut short/);
});

test("names stay text", async (t) => {
  const name = "</script><!--<img src=x onerror=alert(1)>{data}";
  const page = await open(
    t,
    `ticks = 1\n[[body]]\nname = "${name}"\ncircle = 9\nposition = [0, 0]\n`,
    { name: "<b>&{x}.replay" },
  );
  assert.equal(await page.textContent("h1"), "<b>&{x}.replay");
  assert.equal(await page.locator("#chosen option").last().textContent(), `5 ${name}`);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("colliders, joints and characters are drawn and inspected", async (t) => {
  const example = (name) =>
    readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8").split(
      /```(?:toml)?/,
    )[1];
  const car = await open(t, example("joints"));
  const atFirst = await picture(car);
  await car.selectOption("#chosen", "6");
  assert.equal(await cell(car, "body", "shape"), "1 collider");
  await car.locator("#scrub").fill("100");
  assert.match(await cell(car, "body", "joint 9"), /^wheel to wheel.1, force \d{4}\./);
  assert.notEqual(await picture(car), atFirst);

  const walk = await open(t, example("characters"), { name: "walk.replay" });
  await walk.selectOption("#chosen", "7");
  await walk.locator("#scrub").fill("300");
  assert.equal(await cell(walk, "body", "shape"), "capsule 32 × 16");
  assert.equal(await cell(walk, "body", "floor"), "step");
});
