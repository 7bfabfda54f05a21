// Starts the scene and builds the interface around it, on `window.fogline` alone.

import { createHeader } from './app/header.js';
import { createPanel } from './app/panel.js';
import { Tour } from './app/tour.js';
import { start } from './core/fogline.js';
import { Levels } from './level/levels.js';
import { watchFit } from './level/fit.js';
import { followLevelLinks } from './level/links.js';
import { mendInWorkers } from './level/mend.js';
import { addLevelFolders } from './level/panel.js';
import { bakeVariants } from './level/variants.js';
import { installPhoto } from './photo/index.js';
import { slot } from './ui/dom.js';
import { createErrorLegend } from './ui/errors.js';
import { createInspector } from './ui/inspector.js';
import { Notices } from './ui/notices.js';
import { acceptDrops } from './ui/picker.js';
import { keepLevelInView, letReadersScroll, reportInsets } from './ui/room.js';
import { createStageLegend } from './ui/stages.js';
import { createStatus, showStreaming } from './ui/status.js';
import { createStoreyControl } from './ui/storeys.js';
import { createToolbar } from './ui/toolbar.js';
import { Address } from './url/address.js';

/** @import { Page } from './app/types.js' */

const notices = new Notices();
const address = new Address(notices);
const api = start(/** @type {HTMLCanvasElement} */ (slot('view')), (fields) => {
  const { settings, scene, local } = address.read(fields);
  return { settings, scene, local: Boolean(local) };
}, address.page);
const levels = new Levels(api, address, notices);
const levelShown = followLevelLinks({ api, levels, notices }, address);
/** @type {Page} */
const page = { api, address, notices, levels, tour: new Tour(api, address, levels, levelShown) };

/** @type {NonNullable<Page['api']['loadLevel']>} */
const loadLevel = (files, options) => levels.open(Array.from(files), options ?? {});
api.loadLevel = loadLevel;
const addPhotoInterface = installPhoto(api, notices);
notices.follow(api);
showStreaming(api);
bakeVariants(page);
mendInWorkers(api);
watchFit(page);
acceptDrops((files) => levels.offer(files));

function buildInterface() {
  createHeader(page);
  addLevelFolders(createPanel(api, notices), page);
  createToolbar(api);
  createStoreyControl(api);
  createStatus(api);
  createErrorLegend(api);
  createStageLegend(api);
  createInspector(api);
  keepLevelInView();
  reportInsets(api);
  letReadersScroll();
  addPhotoInterface();
  address.follow(api);
}

// A failure to load has been shown through the `error` event.
api.loaded.then(buildInterface, () => {});
