import { hasBarcodeCheckDigit } from './barcodes';
import { AN_ESCAPE } from './decodings';
import { type Finding, matchesOf } from './finding';

/** Digits, or groups of them, that are no part of a longer word or of a decimal fraction. */
const DIGITS = new RegExp(
  String.raw`(?=[2-6]\d{3})(?:(?<![A-Za-z0-9]|\d\.)|(?<=${AN_ESCAPE}))\d{4}(?:\d{9,15}|(?:(?:[ .+\u00a0\u2013-]|%20)\d{3,6}){2,4})(?![A-Za-z0-9])`,
  'g',
);
const GROUP = /%20|\d+/g;
const ISSUED = new RegExp(
  `^(?:${[
    String.raw`4\d{12}(?:\d{3}|\d{6})?`,
    String.raw`(?:5[1-5]|2[2-7])\d{14}`,
    String.raw`3[47]\d{13}`,
    String.raw`3[0689]\d{12}(?:\d\d)?`,
    String.raw`(?:35|5[06-8]|6\d)\d{14}(?:\d{3})?`,
  ].join('|')})$`,
);
const CARD_WORD = /card|\bpan\b|\bcc|visa|amex|karte|carte|tarjeta|cart[aã]o|カード|卡/i;
/** The lengths and prefixes of nearly all cards in use. */
const COMMON = /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13})$/;
const OTHER_NUMBERS =
  'ean|gtin|upc|isbn|jan|bar_?code|sku|imei|iccid|tracking|parcel|shipment|sendung|serial|order|bestell|invoice|rechnungs|ticket|article|artikel|phone|tel';
const OTHER_FIELD = new RegExp(`(?:^|[_ -])(?:${OTHER_NUMBERS})|id$`, 'i');
/** Directly before a number, as in `EAN-13: ` or `order no. `. "Pay the order 4242…" is no label. */
const OTHER_LABEL = new RegExp(
  String.raw`\b(?:(?:${OTHER_NUMBERS}) ?(?:number|nummer|no|nr|id|code|#)|sku|tracking|serial)[\s.:#]{0,4}$`,
  'i',
);
const BARCODE_LABEL = /\b(?:ean|gtin|upc|isbn|jan|bar ?code)(?:-?1[34])?\W{0,6}$/i;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let at = 0; at < digits.length; at++) {
    const digit = (digits.charCodeAt(digits.length - 1 - at) - 48) * (at % 2 === 1 ? 2 : 1);
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}

/** How much of the run is a card number: an expiry date or a security code may follow it. */
function cardLength(run: string): number {
  let digits = '';
  let length = 0;
  for (const group of matchesOf(GROUP, run)) {
    if (group[0] === '%20') continue;
    digits += group[0];
    if (ISSUED.test(digits) && passesLuhn(digits)) length = group.index + group[0].length;
  }
  return length;
}

/**
 * Whether a number that passes for a card is more likely a barcode, a telephone number or an id. A site names its own
 * fields, so the name of a field never excuses a card of a common format.
 */
function isOtherNumber(written: string, before: string, key: string): boolean {
  const digits = written.replace(/%20|\D/g, '');
  const isShort = digits.length <= 14;
  if (isShort && BARCODE_LABEL.test(before)) return true;
  if (CARD_WORD.test(`${key} ${before}`)) return false;
  if (isShort && (before.endsWith('+') || (digits === written && hasBarcodeCheckDigit(digits)))) return true;
  const isInFours = /^\d{4}\D/.test(written) && COMMON.test(digits);
  return (OTHER_LABEL.test(before) && !isInFours) || (OTHER_FIELD.test(key) && !COMMON.test(digits));
}

/** One long id in ten passes the checksum, so a bare number is less sure than one grouped or named as a card. */
export const SURE_CARD = 0.95;
const BARE_CARD = 0.7;

/** Payment card numbers in the text of the field named `key`. */
export function findCardNumbers(text: string, key = ''): Finding[] {
  const findings: Finding[] = [];
  if (text.length < 13) return findings;
  DIGITS.lastIndex = 0;
  for (let run = DIGITS.exec(text); run; run = DIGITS.exec(text)) {
    const { index } = run;
    const length = cardLength(run[0]);
    DIGITS.lastIndex = index + (length || 1);
    if (length === 0) continue;
    const [written, before] = [run[0].slice(0, length), text.slice(Math.max(0, index - 32), index)];
    const field = key.slice(0, 64);
    if (isOtherNumber(written, before, field)) continue;
    const sure = /\D/.test(written) || CARD_WORD.test(`${field} ${before}`);
    findings.push({ kind: 'card_number', confidence: sure ? SURE_CARD : BARE_CARD, span: [index, index + length] });
  }
  return findings;
}
