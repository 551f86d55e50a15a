// This folder is a package of its own, so these imports find the oldest Colyseus 0.16 that loads as ES modules.
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Client } from 'colyseus.js';
import { testAdapter, type Colyseus } from '../adapter-suite.js';

testAdapter('0.16', { Room, Server, Client, WebSocketTransport } as unknown as Colyseus);
