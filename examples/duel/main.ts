import { playDuel } from './play.js';

console.log('A duel between a mage and a ranger. ">" marks what a player does.\n');
playDuel(console.log);
