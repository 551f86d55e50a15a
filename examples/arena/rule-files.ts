// Vite loads this module again whenever a file in rules/ is saved, added or removed.
const texts = import.meta.glob<string>('./rules/*.yaml', { query: '?raw', import: 'default', eager: true });

export const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice('./'.length), text]));
