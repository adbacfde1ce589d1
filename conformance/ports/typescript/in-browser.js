// Answers a file of requests in headless Chromium, which CHROMIUM names.
//
//   node in-browser.js < requests.jsonl > answers.jsonl

/* global URL, navigator */
import { env, stdin, stdout } from "node:process";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

// The port imports the noble libraries by name, which a browser resolves through an import map.
const importMap = { imports: { "@noble/": "/node_modules/@noble/" } };
const html = `<script type="importmap">${JSON.stringify(importMap)}</script>`;

const requests = (await text(stdin)).trim().split("\n");
const browser = await chromium.launch({ executablePath: env.CHROMIUM });
try {
  const page = await browser.newPage();
  // Every request is answered from this folder, so nothing goes to a network.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (!pathname.endsWith(".js")) return route.fulfill({ contentType: "text/html", body: html });
    return route.fulfill({ path: fileURLToPath(new URL(`.${pathname}`, import.meta.url)) });
  });
  await page.goto("http://localhost/");
  const answers = await page.evaluate(
    async ({ module, lines }) => {
      const { Adapter } = await import(module);
      const adapter = new Adapter(navigator.userAgent.match(/\w*Chrome\/\d+/)?.[0]);
      return lines.map((line) => `${adapter.replyTo(line)}\n`).join("");
    },
    { module: "/dist/adapter/adapter.js", lines: requests },
  );
  stdout.write(answers);
} finally {
  await browser.close();
}
