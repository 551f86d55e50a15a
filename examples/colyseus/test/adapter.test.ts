import { Room, Server } from '@colyseus/core';
import { Client } from '@colyseus/sdk';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { testAdapter } from './adapter-suite.js';

testAdapter('0.18', { Room, Server, Client, WebSocketTransport });
