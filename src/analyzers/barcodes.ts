/** Whether the last digit is the check digit of an EAN, a UPC, a GTIN or an ISBN-13. */
export function hasBarcodeCheckDigit(digits: string): boolean {
  const sum = [...digits].reverse().reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return sum % 10 === 0;
}
