// Runs in a Web Worker of its own, which needs no wasm: a demo level's art must not fetch the importer.

import { serve } from '../../common/workers.js';
import { compose } from './compose.js';

serve(async () => ({ compose }));
