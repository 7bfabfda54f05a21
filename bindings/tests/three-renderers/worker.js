// Plays the turn that it is told to, and answers with a snapshot of the fog.
import { FogSender } from 'fogline/feed';
import { startMatch, TURNS } from './match.js';

const started = startMatch().then((game) => ({ game, sender: new FogSender(game, 0) }));
self.onmessage = async ({ data: turn }) => {
  const { game, sender } = await started;
  TURNS[turn](game);
  game.settle();
  const snapshot = sender.snapshot();
  postMessage(snapshot, [snapshot.buffer]);
};
