import { ArtifactError } from "../errors.js";

/** A signal of the main component: one value, an array, or a bus with named fields. */
export interface SignalShape {
  name: string;
  /** `[]` for one value, `[2, 3]` for `name[2][3]`. */
  dimensions: number[];
  /** Only for a bus. */
  fields?: SignalShape[];
}

export interface InputShape extends SignalShape {
  public: boolean;
}

/** A statement at which a witness can fail. */
export interface SourceStatement {
  line: number;
  endLine: number;
  text: string;
  /** The words of its `// rule: ...` comment. */
  rule?: string;
}

/** A template or function. */
export interface SourceDefinition {
  /** Relative to the project, or starting with a package's name. Never absolute. */
  file: string;
  /** Whether it comes from a package rather than from the circuit's own project. */
  library: boolean;
  statements: SourceStatement[];
}

/** What the compiler knows of a circuit and circom's witness program does not record. */
export interface CircuitInfo {
  version: typeof CIRCUIT_INFO_VERSION;
  constraints: number;
  wires: number;
  /** Public inputs first, in the order of their public signals. */
  inputs: InputShape[];
  outputs: SignalShape[];
  /** One name for each public signal, such as `shown[1]`: outputs first, then public inputs. */
  publicSignals: string[];
  definitions: Record<string, SourceDefinition>;
}

export const CIRCUIT_INFO_VERSION = 1;
/** The custom section of the witness program that holds its CircuitInfo as JSON. */
export const CIRCUIT_INFO_SECTION = "sheepskin.circuit";

/** Undefined for a witness program that another tool compiled. */
export function readCircuitInfo(module: WebAssembly.Module): CircuitInfo | undefined {
  const [section] = WebAssembly.Module.customSections(module, CIRCUIT_INFO_SECTION);
  if (!section) return undefined;
  let info: CircuitInfo;
  try {
    info = JSON.parse(new TextDecoder().decode(section));
  } catch (cause) {
    throw new ArtifactError("The witness program's description of its circuit is damaged. Build it again.", { cause });
  }
  if (info.version !== CIRCUIT_INFO_VERSION) {
    throw new ArtifactError("The witness program was built by another version of Sheepskin. Build it again.");
  }
  return info;
}

export type SignalValue<T> = T | SignalValue<T>[] | { [field: string]: SignalValue<T> };

/** Folds a flat list of values, in wire order, into the arrays and buses that `shapes` describe. */
export function groupSignals<T>(shapes: SignalShape[], values: readonly T[]): Record<string, SignalValue<T>> {
  let next = 0;
  const record = (members: SignalShape[]): Record<string, SignalValue<T>> =>
    Object.fromEntries(members.map((member) => [member.name, take(member, 0)]));
  const take = (shape: SignalShape, depth: number): SignalValue<T> => {
    const length = shape.dimensions[depth];
    if (length !== undefined) return Array.from({ length }, () => take(shape, depth + 1));
    return shape.fields ? record(shape.fields) : (values[next++] as T);
  };
  return record(shapes);
}

/** A proof's public signals by name: `{ commitment: "12", shown: ["0", "7"] }`. */
export function namePublicSignals<T>(
  { outputs, inputs }: Pick<CircuitInfo, "inputs" | "outputs">,
  publicSignals: readonly T[],
): Record<string, SignalValue<T>> {
  return groupSignals([...outputs, ...inputs.filter((input) => input.public)], publicSignals);
}

/** The signal as circom declares it: `salt`, `cards[2]`, `points[3] {x, y}`. */
export function describeShape({ name, dimensions, fields }: SignalShape): string {
  const lengths = dimensions.map((length) => `[${length}]`).join("");
  return `${name}${lengths}${fields ? ` {${fields.map(describeShape).join(", ")}}` : ""}`;
}
