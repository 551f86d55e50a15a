// A stand-in for a Node game that is restarted at each code change. It takes its port and its mage's mana, and prints its URL.
import { serveInspector } from 'xstate-abilities/inspect/server';
import { skirmish } from '../inspect/skirmish.js';

const [port, mana] = process.argv.slice(2).map(Number);
const { world, mage } = skirmish();
mage.setBaseAttribute('mana', mana!);
console.log((await serveInspector(world, { port, controls: true })).url);
// It outlives no test by long, even one that fails to end it.
setTimeout(() => process.exit(), 120_000);
