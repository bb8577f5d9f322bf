import type { ReactElement, ReactNode } from "react";

// biome-ignore format: x, y and radius of each tuft
const TUFTS = [[14, 33, 9], [19, 24, 9], [29, 21, 9], [39, 25, 9], [42, 35, 9], [34, 41, 9], [22, 41, 9], [28, 32, 13]];
const HIDE = "#3a3632";
const FUR = "#6d7480";

function Fleece({ fill }: { fill: string }): ReactElement {
  const tufts = TUFTS.map(([cx, cy, r]) => <circle key={`${cx} ${cy}`} cx={cx} cy={cy} r={r} />);
  return (
    <>
      <g fill="#0002" transform="translate(0 1.5)">
        {tufts}
      </g>
      <g fill={fill}>{tufts}</g>
    </>
  );
}

function Drawing({ children }: { children: ReactNode }): ReactElement {
  return (
    <svg viewBox="0 0 64 64" strokeLinecap="round" strokeLinejoin="round" aria-hidden="true">
      {children}
    </svg>
  );
}

export function Sheep({ number, wolf = false }: { number?: number; wolf?: boolean }): ReactElement {
  return (
    <Drawing>
      <ellipse cx={30} cy={57} rx={21} ry={3} fill="#0002" />
      <path d="M19 46v10M25 47v9M33 47v9M39 45v11" stroke={wolf ? FUR : HIDE} strokeWidth={3.4} />
      {wolf && <path d="M11 36Q0 40 1 53q10-3 13-11z" fill={FUR} />}
      <Fleece fill="#fffdf5" />
      {wolf ? (
        <>
          <path d="M41 27l1-17 7 7 4-8 3 13 7 7-1 4-10 4q-9 0-11-10z" fill={FUR} />
          <path d="M47 33l15-1-10 5z" fill="#e8e6e1" />
          <path d="M48 23l6 2.5-4.5 1.5z" fill="#ffcf3f" />
          <circle cx={62} cy={29.5} r={1.8} fill={HIDE} />
        </>
      ) : (
        <>
          <path d="M46 24l-4 3M57 23l4 2" stroke={HIDE} strokeWidth={4} />
          <ellipse cx={52} cy={29} rx={7} ry={9} fill={HIDE} />
          <path d="M48.5 20.5h0M52 19h0M55 20.5h0" stroke="#fffdf5" strokeWidth={6} />
          <path d="M49.5 28h0M55 28h0" stroke="#fff" strokeWidth={2.4} />
        </>
      )}
      <text x={26} y={38.5} fill={HIDE} fontSize={17} fontWeight={700} textAnchor="middle">
        {number}
      </text>
    </Drawing>
  );
}

/** On its back, with its legs in the air. */
export function Corpse({ wolf = false }: { wolf?: boolean }): ReactElement {
  const skin = wolf ? FUR : HIDE;
  return (
    <Drawing>
      <ellipse cx={32} cy={53} rx={26} ry={5} fill="#8f2d2d" />
      <path d="M18 36l-4-12M24 34l-1-13M32 34l2-13M38 36l4-11" stroke={skin} strokeWidth={3.4} />
      <g transform="translate(3 23) scale(.9 .62)">
        <Fleece fill="#cfcabb" />
      </g>
      {wolf ? (
        <path d="M42 44l-1-13 7 6 4-6 3 10 8 6-2 5H48z" fill={skin} />
      ) : (
        <ellipse cx={51} cy={46} rx={9} ry={7} fill={skin} />
      )}
      <path d="M48 42.5l4 4m0-4l-4 4" stroke="#fff" strokeWidth={1.5} />
    </Drawing>
  );
}
