import { type Int, toInt } from "../values/index.ts";

const DECIMAL = /^([-+]?)(?=\.?\d)(\d{0,40})(?:\.(\d{0,40}))?(?:e([-+]?\d{1,2}))?$/i;

/** The exact value of `4.0` or `5.36870912e+08`, which is how Helm and PowerShell write a whole number. */
export function wholeDecimal(text: string): Int | undefined {
  const [, sign, whole = "", fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (sign === undefined) return undefined;
  const digits = BigInt(sign + whole + fraction);
  const shift = Number(exponent) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return toInt(digits * scale);
  return digits % scale === 0n ? toInt(digits / scale) : undefined;
}
