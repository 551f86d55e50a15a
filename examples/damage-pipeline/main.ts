// Run with: npx tsx examples/damage-pipeline/main.ts
import { fight } from './fight.js';

console.log(fight().join('\n'));
