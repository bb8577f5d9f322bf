import type { ReactElement } from "react";

export function shortAddress(address: string): string {
  return `${address.slice(0, 6)}…${address.slice(-4)}`;
}

/** Anyone can take any username, so the address always goes with it. `bdi` keeps a name from reordering its line. */
export function PlayerName({ address, username }: { address: string; username?: string | undefined }): ReactElement {
  return (
    <span title={address}>
      {username && <bdi className="user-text">{username}</bdi>}{" "}
      <span className={username ? "address aside" : "address"}>{shortAddress(address)}</span>
    </span>
  );
}

/** A colour that tells accounts apart at a glance. */
export function Identicon({ address, size = 20 }: { address: string; size?: number }): ReactElement {
  const hue = (start: number): string =>
    `oklch(0.7 0.15 ${Number.parseInt(address.slice(start, start + 4), 16) % 360})`;
  const background = `linear-gradient(135deg, ${hue(2)}, ${hue(6)})`;
  return <span className="identicon" style={{ width: size, height: size, background }} />;
}
