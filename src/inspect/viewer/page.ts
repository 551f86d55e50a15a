// The script of the page that `serveInspector` serves.
import type { Frame, Source } from '../protocol/frame.js';
import { showViewer } from './index.js';

const OUT_OF_REACH =
  'The game is out of reach. This page comes back by itself when the game does, if serveInspector has a fixed "port".';

let socket: WebSocket | undefined;

/** The viewer asks one thing at a time, so the next message is the answer. It asks again after a failure, which reconnects. */
const source: Source = (request) =>
  new Promise((resolve, reject) => {
    const send = (): void => socket!.send(JSON.stringify(request));
    if (socket?.readyState === WebSocket.OPEN) send();
    else if (socket) {
      // It closed between two requests. The viewer must hear of that, since what it holds may be of another process.
      socket = undefined;
      return reject(new Error(OUT_OF_REACH));
    } else (socket = new WebSocket(`ws://${location.host}${location.pathname}`)).onopen = send;
    const used = socket;
    used.onmessage = ({ data }) => {
      used.onclose = null;
      resolve(JSON.parse(data as string) as Frame);
    };
    used.onclose = ({ reason }) => {
      socket = undefined;
      reject(new Error(reason || OUT_OF_REACH));
    };
  });

document.body.style.cssText = 'margin: 0; height: 100vh';
showViewer(document.body.appendChild(document.createElement('div')), source, { theme: 'auto' });
