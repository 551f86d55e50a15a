/** A number for people to read, without the noise of floating point. */
export function figure(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3)));
}
