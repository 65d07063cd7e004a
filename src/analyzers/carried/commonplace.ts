import { hasBarcodeCheckDigit } from '../barcodes';

const DATE = String.raw`(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|(?:19|20)\d\d[01]\d[0-3]\d(?:T?[0-2]\d[0-5]\d(?:\d\d)?Z?)?`;
const TIME = String.raw`\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?Z?`;
const TIMESTAMP = String.raw`1[5-9]\d{8}(?:\d{3})?`;
const DECIMAL = String.raw`(?<!\.)\d{1,12}\.\d{1,20}(?!\.\d)`;
const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const MONTH = '(?:0?[1-9]|1[0-2])';
const YEAR = String.raw`(?:19|20)\d\d`;
/** Three groups and no more, since a telephone number may be written in pairs too. */
const SHORT_DATE = String.raw`(?<!\d[-/.])(?:\d\d[-/.]${MONTH}[-/.]${DAY}|(?:${DAY}[-/.]${MONTH}|${MONTH}[-/.]${DAY})[-/.]\d\d)(?![-/.]\d)`;
const SPACED_DATE = String.raw`(?<!\d )(?:${YEAR} ${MONTH} ${DAY}|(?:${DAY} ${MONTH}|${MONTH} ${DAY}) ${YEAR})`;
/** After an area code, the same shape is a Brazilian telephone number. */
const ZIP_CODE = String.raw`(?<![_-]|\d[ )]{1,2})\d{5}-\d{4}(?!-\d)`;
const COMMONPLACE = new RegExp(
  String.raw`(?<![\da-z+])(?:(?:${DATE}|${SHORT_DATE}|${SPACED_DATE})(?:T${TIME})?|${ZIP_CODE}|${TIME}|${TIMESTAMP}|${DECIMAL})(?![\da-z])`,
  'gi',
);
/** Ten or twelve bare digits are more often a telephone or account number, so those codes need a label or hyphens. */
const PRODUCT_CODE =
  /(?<![\w+-])(?:97[89](?:[ -]?\d){10}|\d{13}|\d{1,5}-\d{1,7}-\d{1,7}-[\dx]|(?<=(?:isbn(?:-10)?|upc|ean|gtin)[\s"':=]{1,4})\d{9,13}[\dx])(?![\w]|-\d)/gi;

function hasCheckDigit(written: string): boolean {
  const code = written.replace(/[ -]/g, '');
  if (code.length !== 10) return code.length >= 12 && hasBarcodeCheckDigit(code);
  const digits = [...code].map((digit) => (/x/i.test(digit) ? 10 : Number(digit))).reverse();
  return digits.reduce((total, digit, at) => total + digit * (at + 1), 0) % 11 === 0;
}

const blank = (found: string) => '#'.repeat(found.length);

/** Blanks what two sites give alike without any data being carried: dates, prices, places and product codes. */
export function withoutCommonplace(text: string): string {
  return text
    .replace(PRODUCT_CODE, (code) => (hasCheckDigit(code) ? blank(code) : code))
    .replace(COMMONPLACE, (found: string, at: number) =>
      // Eight digits within a UUID or an order number may only look like a date.
      /^\d+$/.test(found) && /[_-]/.test(text.charAt(at - 1) + text.charAt(at + found.length)) ? found : blank(found),
    );
}
