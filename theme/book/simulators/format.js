/** Numbers as the book prints them: thousands separators, a true minus sign, no −0.000. */

/** @type {Intl.NumberFormat[]} by number of decimals; they are slow to make */
const formats = [];

/**
 * @param {number} value
 * @param {number} [digits]
 */
export function fixed(value, digits = 0) {
  formats[digits] ??= new Intl.NumberFormat("ko", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  // As in the book, halves go up, also those that the float holds a hair too low.
  const exact = /** @type {`${number}`} */ (value.toPrecision(15));
  return formats[digits].format(exact).replace("-", "−");
}

/**
 * @param {number} share
 * @param {number} [digits]
 */
export const percent = (share, digits = 0) => `${fixed(100 * share, digits)}%`;

/**
 * A value as far as it is printed, so that 0.700 on the screen always reaches a bar of 0.70.
 * @param {number} value
 * @param {number} digits
 */
export const rounded = (value, digits) => Number(fixed(value, digits).replace("−", "-").replaceAll(",", ""));
