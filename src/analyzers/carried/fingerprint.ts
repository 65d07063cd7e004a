/** Gives a 52-bit keyed hash of a list of 32-bit numbers. */
export type Fingerprinter = (units: number[]) => number;

export function unitsOf(text: string): number[] {
  const units = [];
  for (let at = 0; at < text.length; at += 2) units.push(text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16));
  return units;
}

const rotate = (word: number, bits: number) => (word << bits) | (word >>> (32 - bits));

/**
 * The rounds of HalfSipHash, with a whole 128-bit key as their first state. A call fingerprints every run of words
 * in its input and result, and HMAC in JavaScript is some twenty times too slow for that.
 */
export function fingerprinter([k0 = 0, k1 = 0, k2 = 0, k3 = 0]: Int32Array): Fingerprinter {
  return (units) => {
    let a = k0;
    let b = k1;
    let c = k2;
    let d = k3;
    let high = 0;
    // After the units come their count, then two steps that each give half of the output.
    for (let step = 0; step < units.length + 3; step++) {
      const isOutput = step > units.length;
      const unit = isOutput ? 0 : step < units.length ? (units[step] ?? 0) : units.length;
      if (isOutput) c ^= 0xee;
      d ^= unit;
      for (let round = isOutput ? 4 : 2; round > 0; round--) {
        a = (a + b) | 0;
        b = rotate(b, 5) ^ a;
        a = rotate(a, 16);
        c = (c + d) | 0;
        d = rotate(d, 8) ^ c;
        a = (a + d) | 0;
        d = rotate(d, 7) ^ a;
        c = (c + b) | 0;
        b = rotate(b, 13) ^ c;
        c = rotate(c, 16);
      }
      a ^= unit;
      if (step === units.length + 1) high = (b ^ d) >>> 12;
    }
    return high * 2 ** 32 + ((b ^ d) >>> 0);
  };
}
