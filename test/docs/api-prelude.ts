// The names that the examples in doc comments take as given, besides the package's own exports.
import type {
  AbilityDefinition,
  AnyDefinition,
  Asc,
  AttributeSet,
  EffectDefinition,
  ProjectileDefinition,
  Vector,
  World,
} from 'xstate-abilities';
import type { fromColyseusClient, fromColyseusRoom } from 'xstate-abilities/net';

export { readFileSync, writeFileSync } from 'node:fs';
export { sendTo, setup } from 'xstate';
export type { ProjectileEventData } from 'xstate-abilities';

export declare const world: World;
export declare const mage: Asc;
export declare const orc: Asc;
export declare const vitals: AttributeSet;
export declare const fireball: AbilityDefinition;
export declare const burn: EffectDefinition;
export declare const bolt: ProjectileDefinition;
export declare const definitions: AnyDefinition[];
export declare const avatars: Record<string, object>;
export declare const json: string;
export declare const createDuel: (seed?: number) => World;
export declare const draw: (sprite: string, position: Vector) => void;
export declare const socket: WebSocket;
export declare const room: Parameters<typeof fromColyseusRoom>[0];
export declare const serverRoom: Parameters<typeof fromColyseusClient>[0];
export declare const client: Parameters<typeof fromColyseusClient>[1] & { sessionId: string };
