// One player's page. It has no map and no game: all that it knows comes in the server's messages.
import { FogCanvas, MapPixels } from 'fogline/2d';
import { Client } from 'fogline/client';
import { SIDE, WALLS } from './walls.js';

/** @import { ShownUnit } from 'fogline/client' */

const TEAM_COLORS = ['#2f7dff', '#ff4632'];
/** Milliseconds before connecting again, and a unit's radius in metres. */
const [RETRY, RADIUS] = [500, 0.6];

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const status = /** @type {HTMLElement} */ (document.querySelector('p'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const pixels = new MapPixels(null, { pixelsPerMetre: canvas.width / SIDE });
const team = new URLSearchParams(location.search).get('team') ?? '0';

/** @type {Client | undefined} */
let client;

function connect() {
  const socket = Object.assign(new WebSocket(`ws://${location.host}/team/${encodeURIComponent(team)}`), { binaryType: 'arraybuffer' });
  socket.onmessage = ({ data }) => {
    // Each connection begins with a snapshot, which replaces whatever the client knew.
    if (client) client.apply(data);
    else play((client = new Client(data)));
    const enemies = client.units().filter((unit) => unit.team !== client?.team).length;
    status.textContent = `Team ${client.team} sees ${enemies} enemies. The last message had ${data.byteLength} bytes. Click to march.`;
  };
  socket.onclose = ({ reason }) => {
    status.textContent = reason ? `Refused: ${reason}` : 'The server is away. Waiting for it…';
    if (!reason) setTimeout(connect, RETRY);
  };
  canvas.onclick = ({ offsetX, offsetY }) => {
    if (socket.readyState === WebSocket.OPEN) socket.send([offsetX, offsetY].map((at) => (at * SIDE) / canvas.clientWidth).join(' '));
  };
}

/** @type {(units: ShownUnit[], opacity: number) => void} */
function drawUnits(units, opacity) {
  context.globalAlpha = opacity;
  for (const { team, x, z } of units) {
    context.fillStyle = TEAM_COLORS[team];
    context.beginPath();
    context.arc(x, z, RADIUS, 0, 2 * Math.PI);
    context.fill();
  }
}

/** @param {Client} client */
function play(client) {
  const fog = new FogCanvas(client, pixels);
  let last = performance.now();
  /** @param {number} now */
  function draw(now) {
    client.update((now - last) / 1000);
    last = now;
    fog.update();
    context.setTransform(...pixels.matrix);
    context.fillStyle = '#b9c79a';
    context.fillRect(0, 0, SIDE, SIDE);
    context.fillStyle = '#5d564c';
    for (const { x, z, width, depth } of WALLS) context.fillRect(x, z, width, depth);
    context.resetTransform();
    fog.draw(context);
    context.setTransform(...pixels.matrix);
    drawUnits(client.ghosts(), 0.35);
    drawUnits(client.units(), 1);
    requestAnimationFrame(draw);
  }
  requestAnimationFrame(draw);
}

connect();
