// How the canonical ABI lays out a type that a file of calls describes.
//
// A layout has the type's JSON as `wit`, its `size` and `align` in memory, and the core types that pass it as `flat`.
// Its `kind` says what else it has:
//   scalar  nothing; a number, a boolean, a char, an enum or flags
//   string  nothing
//   list    `item`
//   parts   `parts` and their `offsets`; a record or a tuple
//   cases   `tag`, `cases` (null where a case has no value) and the value's `offset`; a variant or an option

const SPAN = { size: 8, align: 4, flat: ["i32", "i32"] };

export function layOut(wit) {
  return { ...shapeOf(wit), wit };
}

function shapeOf(wit) {
  if (wit === "string") return { kind: "string", ...SPAN };
  if (wit === "bool") return scalar(8);
  if (wit === "char") return scalar(32);
  if (wit === "f32" || wit === "f64") return { ...scalar(Number(wit.slice(1))), flat: [wit] };
  if (typeof wit === "string") return scalar(Number(wit.slice(1)));
  if (wit.enum) return scalar(Math.log2(wit.enum.length));
  if (wit.flags) return scalar(wit.flags.length);
  if (wit.list) return { kind: "list", item: layOut(wit.list), ...SPAN };
  if (wit.record) return ofParts(wit.record.map(([, part]) => layOut(part)));
  if (wit.tuple) return ofParts(wit.tuple.map(layOut));
  if (wit.option) return ofCases([null, layOut(wit.option)]);
  return ofCases(wit.variant.map(([, part]) => part && layOut(part)));
}

function scalar(bits) {
  const size = [1, 2, 4, 8].find((bytes) => 8 * bytes >= bits);
  return { kind: "scalar", size, align: size, flat: [size === 8 ? "i64" : "i32"] };
}

const roundUp = (size, align) => Math.ceil(size / align) * align;
const largest = (layouts, key) => Math.max(...layouts.map((layout) => layout[key]));

function ofParts(parts) {
  let end = 0;
  const offsets = parts.map((part) => {
    end = roundUp(end, part.align) + part.size;
    return end - part.size;
  });
  const align = largest(parts, "align");
  return { kind: "parts", parts, offsets, size: roundUp(end, align), align, flat: parts.flatMap((part) => part.flat) };
}

function ofCases(cases) {
  const tag = scalar(Math.log2(cases.length));
  const values = cases.filter(Boolean);
  const align = largest([tag, ...values], "align");
  const slots = [];
  for (const value of values) {
    for (const [at, core] of value.flat.entries()) slots[at] = shared(slots[at] ?? core, core);
  }
  const size = roundUp(align + Math.max(0, largest(values, "size")), align);
  return { kind: "cases", tag, cases, offset: align, size, align, flat: ["i32", ...slots] };
}

/** The core type of a slot that two cases use. */
function shared(first, second) {
  if (first === second) return first;
  return first.endsWith("32") && second.endsWith("32") ? "i32" : "i64";
}
