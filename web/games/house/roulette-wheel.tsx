import type { CSSProperties, ReactElement } from "react";
import { pocketColor, WHEEL } from "../../../games/index.js";

const POCKET_DEGREES = 360 / WHEEL.length;
const RADIUS = 90;
const HALF_WIDTH = RADIUS * Math.tan(Math.PI / WHEEL.length);

/** It comes to rest with the winning pocket at the top, under the ball. */
export function RouletteWheel({ number, spinning }: { number: number | undefined; spinning: boolean }): ReactElement {
  const landed = !spinning && number !== undefined;
  const style = { "--rest": `${-WHEEL.indexOf(number ?? 0) * POCKET_DEGREES}deg` } as CSSProperties;
  return (
    <svg
      className="wheel"
      viewBox="-100 -100 200 200"
      data-state={spinning ? "spinning" : landed ? "landed" : "still"}
      role="img"
    >
      <title>{landed ? `The wheel, with the ball on ${number}` : "The wheel"}</title>
      <circle r={99} fill="#4a2c17" />
      <circle r={RADIUS + 1.5} fill="#d9b45a" />
      <g className="rotor" style={style}>
        {WHEEL.map((pocket, index) => (
          <g key={pocket} transform={`rotate(${index * POCKET_DEGREES})`}>
            <path d={`M0 0L${-HALF_WIDTH} ${-RADIUS}H${HALF_WIDTH}z`} data-color={pocketColor(pocket)} />
            <text y={-78}>{pocket}</text>
          </g>
        ))}
        <circle r={73} fill="#0004" stroke="#d9b45a" strokeWidth={0.6} />
        <circle r={57} fill="#5d3a1f" stroke="#d9b45a" strokeWidth={1.5} />
        <path d="M-42 0H42M0-42V42" stroke="#d9b45a" strokeWidth={4} strokeLinecap="round" />
        <circle r={10} fill="#d9b45a" />
      </g>
      {landed && (
        <g className="landing">
          <circle cy={-65} r={4.6} fill="#fff" />
          <circle r={29} data-color={pocketColor(number)} />
          <text y={10} className="result">
            {number}
          </text>
        </g>
      )}
    </svg>
  );
}
