// A stand-in for a browser game. Tests step its world through `window.game`.
import * as library from 'xstate-abilities';
import { mountInspector } from 'xstate-abilities/inspect';
import * as content from '../inspect/skirmish.js';

const cast = content.skirmish();
const inspector = mountInspector(cast.world, document.querySelector('#dock')!);
const game = { ...library, ...content, ...cast, inspector, mountInspector };

export type Game = typeof game;
Object.assign(window, { game });
