// Runs the match, and sends each browser what its team may know. PORT and SAVE name its port and its save's file.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { bakeLevel, march, newMatch, order, TEAMS } from './match.js';

/** @import { WebSocket } from 'ws' */

const { PORT = '8080', SAVE = 'match.bin' } = process.env;
/** Seconds between updates, and between saves. */
const [TICK, AUTOSAVE] = [1 / 20, 2];
/** Bytes that may wait for a slow browser. Beyond that it is cut off, and comes back for a snapshot. */
const BACKLOG = 1 << 20;
const POLICY_VIOLATION = 1008;

const map = await bakeLevel();
const game = newMatch(map);
// A save that is refused stops the server here, and so is never written over.
if (existsSync(SAVE)) game.load(readFileSync(SAVE));

function save() {
  // A crash while writing leaves the last save whole.
  writeFileSync(`${SAVE}.new`, game.save());
  renameSync(`${SAVE}.new`, SAVE);
}

/** @type {Set<WebSocket>[]} Each team's browsers. */
const players = TEAMS.map(() => new Set());

/** @type {(socket: WebSocket, team: number) => void} */
function join(socket, team) {
  socket.send(game.snapshot(team));
  players[team].add(socket);
  socket.on('close', () => players[team].delete(socket));
  socket.on('message', (text) => {
    const [x, z] = String(text).split(' ').map(Number);
    if (Number.isFinite(x) && Number.isFinite(z)) order(game, team, { x, z });
    else socket.close(POLICY_VIOLATION, 'an order is two numbers: x and z');
  });
}

function tick() {
  march(game, map, TICK);
  game.update(TICK);
  for (const team of TEAMS) {
    const delta = game.delta(team);
    for (const socket of players[team]) {
      if (socket.bufferedAmount > BACKLOG) socket.terminate();
      else socket.send(delta);
    }
  }
}

const server = createServer(sirv('dist'));
new WebSocketServer({ server, maxPayload: 100 }).on('connection', (socket, { url }) => {
  socket.on('error', (error) => console.error(error.message));
  // Anybody may pick a side here. A real server takes the team from the player's login.
  const team = TEAMS.find((team) => url === `/team/${team}`);
  if (team === undefined) socket.close(POLICY_VIOLATION, `the teams are ${TEAMS.join(' and ')}`);
  else join(socket, team);
});
server.listen(Number(PORT), '127.0.0.1', () => {
  const { port } = Object(server.address());
  console.log(TEAMS.map((team) => `Team ${team}: http://127.0.0.1:${port}/?team=${team}`).join('\n'));
});

setInterval(tick, 1000 * TICK);
setInterval(save, 1000 * AUTOSAVE);
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    save();
    process.exit();
  });
}
