/** A small, fast generator (sfc32). Its whole state is four 32-bit numbers, which a save keeps. */
export class Random {
  state: [number, number, number, number];

  constructor(seed: number | string) {
    this.state = [0x9e3779b9 | 0, 0x243f6a88, 0x37e15162, 1];
    for (const sign of String(seed)) {
      this.state[0] ^= sign.codePointAt(0)!;
      this.next();
    }
    for (let i = 0; i < 16; i++) this.next();
  }

  /** Goes up by one with each number drawn. */
  get drawn(): number {
    return this.state[3];
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const { state } = this;
    const [a, b, c, counter] = state;
    const result = (a + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = (c + (c << 3)) | 0;
    state[2] = (((c << 21) | (c >>> 11)) + result) | 0;
    state[3] = (counter + 1) | 0;
    return (result >>> 0) / 2 ** 32;
  }
}
