import { usedDefinitions } from "../compile/describe.js";
import { parseSymbols } from "../compile/symbols.js";

export interface Signal {
  /** `salt`, `hash.inputs[2]`. An anonymous component goes by its template: `IsZero.inv`, then `IsZero#2.inv`. */
  name: string;
  /** -1 if the optimiser removed it. */
  wire: number;
  /** The template that declares it. */
  template: string;
}

export interface SignalTable {
  signals: Signal[];
  /** The line that calls each anonymous component, by its path without the last indices. */
  callLines: Map<string, number>;
}

/** circom names an anonymous component after its template, line and offset, which any edit above it changes. */
const ANONYMOUS = /^([\w$]+)_(\d+)_(\d+)((?:\[\d+\])*)$/;

/** `a.b[1].c` gives `a.b[1]` and `c`. */
export function splitPath(path: string): [parent: string, member: string] {
  const dot = path.lastIndexOf(".");
  return [path.slice(0, Math.max(dot, 0)), path.slice(dot + 1)];
}

const joinPath = (parent: string, member: string): string => (parent ? `${parent}.${member}` : member);

export function readSignalTable({ sym, wasm }: { sym: string; wasm: Uint8Array }): SignalTable {
  const definitions = usedDefinitions(wasm).filter(({ kind }) => kind === "template");
  const templates = new Map(definitions.map(({ instance, name }) => [instance, name]));
  const templateNames = new Set(templates.values());
  const symbols = parseSymbols(sym);

  const paths = new Set(symbols.map(({ name }) => splitPath(name)[0]));
  // The loop also reaches the paths that it adds.
  for (const path of paths) paths.add(splitPath(path)[0]);
  const calls = [...paths].flatMap((path) => {
    const [parent, member] = splitPath(path);
    const [, template = "", line, offset, indices = ""] = ANONYMOUS.exec(member) ?? [];
    if (!templateNames.has(template)) return [];
    return [{ path, group: joinPath(parent, template), template, line: Number(line), offset: Number(offset), indices }];
  });
  const offsets = new Map<string, Set<number>>();
  for (const { group, offset } of calls) offsets.set(group, (offsets.get(group) ?? new Set<number>()).add(offset));
  const callAt = new Map(calls.map((call) => [call.path, call]));

  const callLines = new Map<string, number>();
  const renamed = new Map([["", ""]]);
  const rename = (path: string): string => {
    const known = renamed.get(path);
    if (known !== undefined) return known;
    const [parent, member] = splitPath(path);
    const call = callAt.get(path);
    let name = joinPath(rename(parent), member);
    if (call) {
      const rank = [...(offsets.get(call.group) ?? [])].filter((offset) => offset <= call.offset).length;
      const stem = joinPath(rename(parent), rank > 1 ? `${call.template}#${rank}` : call.template);
      callLines.set(stem, call.line);
      name = stem + call.indices;
    }
    renamed.set(path, name);
    return name;
  };

  const signals = symbols.map(({ name, wire, instance }) => {
    const [parent, member] = splitPath(name);
    return { name: joinPath(rename(parent), member), wire, template: templates.get(instance) ?? "" };
  });
  return { signals, callLines };
}
