/** The adapter as a program: requests on standard input, and answers on standard output. */

import process from "node:process";
import { createInterface } from "node:readline";
import { Adapter } from "./adapter.js";

const adapter = new Adapter(`Node ${process.version}, ${process.platform} ${process.arch}`);

createInterface({ input: process.stdin, crlfDelay: Infinity }).on("line", (line) => {
  if (line.trim() !== "") process.stdout.write(`${adapter.replyTo(line)}\n`);
});
