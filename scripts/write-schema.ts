// Rewrites the JSON Schema from the description that the loader reads by. Usage: npx tsx scripts/write-schema.ts
import { writeFileSync } from 'node:fs';
import { fileSchema } from '../src/data/definitions/file.js';

writeFileSync(
  new URL('../schema/definitions.schema.json', import.meta.url),
  `${JSON.stringify(fileSchema(), null, 1)}\n`,
);
