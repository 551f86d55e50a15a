/** Milliseconds as seconds, with a fixed number of decimals. */
export const seconds = (ms: number, decimals = 1): string => `${(ms / 1000).toFixed(decimals)} s`;
