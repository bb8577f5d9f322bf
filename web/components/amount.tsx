import { TextInput, type TextInputProps } from "@mantine/core";
import { type ReactElement, useState } from "react";
import { ETH, formatAmount, parseAmount, type Unit } from "../../games/common/amounts.js";
import { messageOf } from "./toasts.js";

const SHOWN_DECIMALS = 5;

/** Cuts off the digits that only gas fills. An amount that is all such digits keeps them. */
export function shortAmount(amount: bigint, unit: Unit = ETH): string {
  const cut = amount - (amount % 10n ** BigInt(Math.max(unit.decimals - SHOWN_DECIMALS, 0)));
  return formatAmount(cut === 0n ? amount : cut, unit);
}

/** The number alone, as a player would type it. */
export function bareAmount(amount: bigint, unit: Unit = ETH): string {
  return formatAmount(amount, { ...unit, symbol: "" }).trim();
}

export function Amount({ value, unit }: { value: bigint; unit?: Unit }): ReactElement {
  return (
    <span className="amount" title={formatAmount(value, unit)}>
      {shortAmount(value, unit)}
    </span>
  );
}

export interface AmountField {
  text: string;
  setText(text: string): void;
  unit: Unit;
  /** The amount with its unit, or a dash while the text is none. */
  shown: string;
  problem: string | undefined;
  /** Throws the reason for text that is no amount. */
  read(): bigint;
}

/** Amounts stay text until they are used: a JavaScript number would round them. */
export function useAmountField(initial: string, unit: Unit = ETH): AmountField {
  const [text, setText] = useState(initial);
  const read = (): bigint => parseAmount(text, unit);
  try {
    return { text, setText, unit, read, shown: formatAmount(read(), unit), problem: undefined };
  } catch (error) {
    // A field that has only just been started is not wrong yet.
    return { text, setText, unit, read, shown: "–", problem: ["", "."].includes(text) ? undefined : messageOf(error) };
  }
}

export function AmountInput({ field, ...props }: TextInputProps & { field: AmountField }): ReactElement {
  return (
    <TextInput
      inputMode="decimal"
      autoComplete="off"
      value={field.text}
      onChange={(event) => field.setText(event.currentTarget.value)}
      error={field.problem}
      rightSection={<bdi className="unit">{field.unit.symbol}</bdi>}
      rightSectionWidth={`calc(${field.unit.symbol.length}ch + 1.5rem)`}
      rightSectionPointerEvents="none"
      {...props}
    />
  );
}
