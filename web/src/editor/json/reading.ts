/** Places in a definition's JSON text, from CodeMirror's syntax tree. */

import { jsonLanguage } from "@codemirror/lang-json";

import { parseJson } from "../../api/exact";
import { isObject, type JsonObject, type Path } from "../../api/json";

type Node = ReturnType<typeof jsonLanguage.parser.parse>["topNode"];

interface Range {
  from: number;
  to: number;
}

interface Fault {
  fault: string;
  range: Range;
}

const PUNCTUATION = new Set(["[", "]", "{", "}", ",", ":"]);

function partsOf(node: Node): Node[] {
  const parts: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!PUNCTUATION.has(child.name)) parts.push(child);
  }
  return parts;
}

const keyOf = (text: string, { firstChild: name }: Node) =>
  JSON.parse(text.slice(name?.from, name?.to)) as string;

const INVALID = "This is not valid JSON.";
const START = { from: 0, to: 0 };

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const isTooLarge = (digits: string) =>
  /^-?\d+$/.test(digits)
    ? BigInt.asIntN(64, BigInt(digits)) !== BigInt(digits)
    : !Number.isFinite(+digits);

/** Finds the first place that is not JSON, or where storing the text would lose a value. */
export function faultIn(text: string): Fault | undefined {
  const parses = isJson(text);
  let found: Fault | undefined;
  const note = (fault: string, { from, to }: Range) => (found ??= { fault, range: { from, to } });
  jsonLanguage.parser.parse(text).iterate({
    enter({ node, type, from, to }) {
      if (type.isError) note(INVALID, node);
      if (!parses) return;
      if (type.name === "Number" && isTooLarge(text.slice(from, to)))
        note("This number is too large to keep exactly. Put it in quotes.", node);
      const properties = node.getChildren("Property");
      const keys = properties.map((property) => keyOf(text, property));
      const again = keys.findIndex((key, index) => keys.indexOf(key) < index);
      if (again >= 0) note(`“${keys[again]}” is given twice.`, properties[again]!);
    },
  });
  return found ?? (parses ? undefined : { fault: INVALID, range: START });
}

export function readText(text: string): { value: JsonObject } | Fault {
  const fault = faultIn(text);
  if (fault) return fault;
  const value = parseJson(text);
  return isObject(value)
    ? { value }
    : { fault: "A definition is an object, in { and }.", range: START };
}

/** The first line of the field at `path` in a valid text, or of the nearest parent that exists. */
export function rangeOf(text: string, path: Path): Range {
  let node = jsonLanguage.parser.parse(text).topNode.firstChild;
  let from = 0;
  for (const key of path) {
    const parts = node ? partsOf(node) : [];
    const part =
      node?.name === "Array" ? parts[Number(key)] : parts.find((each) => keyOf(text, each) === key);
    if (!part) break;
    from = part.from;
    node = part.name === "Property" ? part.lastChild : part;
  }
  const lineEnd = `${text}\n`.indexOf("\n", from);
  return { from, to: Math.min(node?.to ?? from, lineEnd) };
}
