import type { ReactElement, ReactNode } from "react";

/** Where a game is played: the baize, or plain paper. */
export function Stage({ felt = false, children }: { felt?: boolean; children: ReactNode }): ReactElement {
  return <div className={felt ? "stage felt" : "stage"}>{children}</div>;
}

export type Tone = "win" | "loss" | undefined;

/** What is happening now, which a screen reader says as it changes. */
export function Headline({
  tone,
  children,
  detail,
}: {
  tone?: Tone;
  children: ReactNode;
  detail?: ReactNode;
}): ReactElement {
  return (
    <div className="headline" role="status" data-tone={tone}>
      <p>{children}</p>
      {detail && <p>{detail}</p>}
    </div>
  );
}
