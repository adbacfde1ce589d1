import { itemAt } from "../../lists.js";
import { vector as makeVector, type Vector } from "../../math/vector.js";
import { integer, list, via, type Form } from "../json.js";

export const vector: Form<Vector> = via(
  list(integer),
  (pair) => makeVector(itemAt(pair, 0), itemAt(pair, 1)),
  ({ x, y }) => [x, y],
);
