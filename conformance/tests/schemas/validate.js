// validate.js FOLDER: validates JSON against the schemas in the folder, with Ajv.
//
// Each line of input is {schema, values} or {schema, file}. Each line of output is a list with an
// item for each value, or one for the file: null if it is valid, and otherwise what is wrong.

import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import Ajv from "ajv/dist/2020.js";

const folder = process.argv[2];
const urlOf = (name) => pathToFileURL(resolve(folder, name)).href;
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

// Ajv refuses an unknown keyword. The two checks that are off are rules of its own, not the draft's.
const ajv = new Ajv({ strictTypes: false, strictTuples: false, inlineRefs: false });
for (const name of readdirSync(folder, { recursive: true })) {
  if (name.endsWith(".json")) ajv.addSchema(readJson(resolve(folder, name)), urlOf(name));
}

for await (const line of createInterface({ input: process.stdin })) {
  const { schema, values, file } = JSON.parse(line);
  const [name, pointer] = schema.split("#");
  const validate = ajv.getSchema(urlOf(name) + (pointer ? `#${pointer}` : ""));
  const faultOf = (value) => (validate(value) ? null : ajv.errorsText(validate.errors));
  console.log(JSON.stringify((values ?? [readJson(file)]).map(faultOf)));
}
