/** Helpers for arrays. Most lists in a state are kept sorted, so they are searched by halves. */

/** Negative for an item before the one sought, 0 for that one, and positive for one after it. */
export type Probe<T> = (item: T) => number;

/** For an index that is known to be inside the list. */
export function itemAt<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`There is no item ${String(index)}.`);
  return item;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

export function sameNumbers(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) {
    if (a[index] !== b[index]) return false;
  }
  return true;
}

/** As in a dictionary: the first difference decides, and then the length. */
export function compareNumbers(a: ArrayLike<number>, b: ArrayLike<number>): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    if (a[index] !== b[index]) return itemAt(a, index) - itemAt(b, index);
  }
  return a.length - b.length;
}

/** Appends an item, and forgets the earliest if there are then too many. */
export function pushBounded<T>(list: T[], item: T, capacity: number): void {
  list.push(item);
  if (list.length > capacity) list.shift();
}

/** The item that sorts first, and the earliest on a tie. */
export function firstBy<T>(list: Iterable<T>, compare: (a: T, b: T) => number): T | undefined {
  let first: T | undefined;
  for (const item of list) {
    if (first === undefined || compare(item, first) < 0) first = item;
  }
  return first;
}

/** Adds an item to the list that a map has for a key. */
export function addTo<Key, T>(groups: Map<Key, T[]>, key: Key, item: T): void {
  const group = groups.get(key);
  if (group === undefined) groups.set(key, [item]);
  else group.push(item);
}

/** Each group keeps the order of the list. */
export function groupBy<Key, T>(list: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of list) addTo(groups, keyOf(item), item);
  return groups;
}

export function isStrictlySorted<T>(list: readonly T[], compare: (a: T, b: T) => number): boolean {
  return list.every((item, index) => index === 0 || compare(itemAt(list, index - 1), item) < 0);
}

export function findSorted<T>(list: readonly T[], probe: Probe<T>): T | undefined {
  const item = list[firstNotBefore(list, probe)];
  return item !== undefined && probe(item) === 0 ? item : undefined;
}

/** Replaces the item that is sought, or inserts it in its place. */
export function putSorted<T>(list: T[], probe: Probe<T>, item: T): void {
  const replaced = findSorted(list, probe) === undefined ? 0 : 1;
  list.splice(firstNotBefore(list, probe), replaced, item);
}

export function removeSorted<T>(list: T[], probe: Probe<T>): void {
  if (findSorted(list, probe) !== undefined) list.splice(firstNotBefore(list, probe), 1);
}

function firstNotBefore<T>(list: readonly T[], probe: Probe<T>): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (probe(itemAt(list, middle)) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether two records or lists of one type are equal, field by field and at every depth. */
export function deepEqual<T>(a: T, b: T): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  const keys = Object.keys(a) as (keyof T)[];
  return keys.length === Object.keys(b).length && keys.every((key) => deepEqual(a[key], b[key]));
}
