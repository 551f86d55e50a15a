// The script of the page that `serveInspector` serves.
import type { Frame, Source } from '../protocol/frame.js';
import { showViewer } from './index.js';

const socket = new WebSocket(`ws://${location.host}${location.pathname}`);
const opened = new Promise((resolve) => {
  socket.addEventListener('open', resolve);
  socket.addEventListener('close', resolve);
});
// A new server has a new token, so there is nothing to reconnect to.
const lost = ({ reason }: { reason?: string }): Error =>
  new Error(reason || 'The connection is closed. Reload this page or, if the game was restarted, open its new URL.');
let closing: { reason?: string } = {};
socket.addEventListener('close', (event) => (closing = event));

/** The viewer asks one thing at a time, so the next message is the answer. */
const source: Source = async (request) => {
  await opened;
  if (socket.readyState !== WebSocket.OPEN) throw lost(closing);
  return new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => resolve(JSON.parse(data as string) as Frame);
    socket.onclose = (event) => reject(lost(event));
    socket.send(JSON.stringify(request));
  });
};

document.body.style.cssText = 'margin: 0; height: 100vh';
showViewer(document.body.appendChild(document.createElement('div')), source, { theme: 'auto' });
