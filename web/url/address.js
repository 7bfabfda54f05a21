// Keeps the address bar and the page's state in step, in both directions.

import { MAX_LENGTH, formatLink, parseLink } from './link.js';
import { recall, remember } from './tab.js';

/** @import { Field, Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { Link } from './link.js' */

/** Safari throws after 100 writes in 30 seconds. */
const WRITE_INTERVAL_MS = 500;

/** The address as the page opened, with any change that a reload overtook before it was written. */
function openedFragment() {
  const unwritten = recall('unwritten');
  remember('unwritten', undefined);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return visit?.type === 'reload' && unwritten?.shown.includes(location.hash) ? String(unwritten.fragment) : location.hash;
}

/**
 * Every setting, as a link has it.
 * @param {Pick<Link, 'settings'>} link
 * @param {Field[]} fields
 */
export const settingsOf = (link, fields) =>
  Object.fromEntries(fields.map((field) => [field.key, link.settings[field.key] ?? field.default]));

/**
 * Fires `leave` before a link replaces the page's state, `navigate` when it has been applied, and `update` when the
 * address has been written.
 */
export class Address extends EventTarget {
  /** The parts of a link that are the page's and not the scene's. @type {Pick<Link, 'tour' | 'embed' | 'backend' | 'local'>} */
  page = {};
  #notices;
  /** @type {Fogline | undefined} */
  #api;
  /** The last link read. @type {Link} */
  #link = { settings: {}, scene: {} };
  /** Fills in what a link leaves to the page. @type {(link: Link, fields: Field[]) => Link} */
  complete = (link) => link;
  #first = openedFragment();
  /** The fragment before the last write, which may have come after a reload began. */
  #overwritten = location.hash;
  #timer = 0;
  #writtenAt = -Infinity;

  /** @param {Notices} notices */
  constructor(notices) {
    super();
    this.#notices = notices;
    this.page.backend = parseLink(this.#first, []).link.backend;
  }

  /**
   * Reads a link, and reports what is wrong with it.
   * @param {Field[]} fields
   */
  read(fields, fragment = this.#first) {
    const { link: given, problems } = parseLink(fragment, fields);
    const link = (this.#link = this.complete(given, fields));
    this.page = { tour: link.tour, embed: link.embed, backend: link.backend, local: link.local };
    if (problems.length > 0) this.#notices.show('link', problems, { tone: 'warning' });
    else this.#notices.hide('link');
    return link;
  }

  /** The link that was opened last. */
  get opened() {
    return this.#link;
  }

  /**
   * Starts following `api` and the address bar.
   * @param {Fogline} api
   */
  follow(api) {
    this.#api = api;
    api.on('change', () => this.#schedule());
    // The event's own URL, since a pending write may have replaced the address already.
    addEventListener('hashchange', ({ newURL }) => this.#navigate(api, new URL(newURL).hash));
    // Back must find the state that a link is followed from.
    addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && this.#write(), true);
    addEventListener('pagehide', () => {
      remember('unwritten', { shown: [location.hash, this.#overwritten], fragment: new URL(this.href()).hash });
    });
    this.dispatchEvent(new Event('navigate'));
  }

  /**
   * Changes the page's own parts of the link, at once, so that a reload finds them.
   * @param {Address['page']} change
   */
  update(change) {
    Object.assign(this.page, change);
    this.#write();
  }

  /**
   * The present state as a whole URL. It is built from the state, since the address bar lags.
   * @param {Address['page']} [change]
   */
  href(change) {
    const api = /** @type {Fogline} */ (this.#api);
    const scene = api.getScene();
    // The tool in the sender's hand is no part of what they share.
    const link = { settings: { ...api.getSettings(), tool: null }, scene, ...this.page, ...change };
    let fragment = formatLink(link, api.fields());
    if (fragment.length > MAX_LENGTH) {
      const what = scene.levelEdits ? 'edits, placed units and blockers' : 'placed units and blockers';
      const cure = scene.levelEdits ? ' Save zip keeps the edited level.' : '';
      this.#notices.show('long-link', `There are too many ${what} for a link, so it leaves them out.${cure}`);
      fragment = formatLink({ ...link, scene: { camera: scene.camera } }, api.fields());
    }
    return new URL(fragment, location.href).href;
  }

  /**
   * Applies a link's settings, but for those that choose the level.
   * @param {Fogline} api
   * @param {Link} link
   */
  tune(api, link) {
    // One by one, so that a value that only the scene can judge spoils no other.
    for (const [key, value] of Object.entries(settingsOf(link, api.fields()))) {
      if (key === 'level' || key === 'map' || value === api.getSettings()[key]) continue;
      this.#attempt(() => api.setSettings({ [key]: value }));
    }
  }

  /**
   * @param {Fogline} api
   * @param {string} fragment
   */
  #navigate(api, fragment) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#notices.hide('link-value');
    this.dispatchEvent(new Event('leave'));
    const link = this.read(api.fields(), fragment);
    if (link.backend && api.stats().backend !== link.backend) return location.reload();
    this.tune(api, link);
    if (!link.local) {
      const { level, map } = settingsOf(link, api.fields());
      this.#attempt(() => api.setSettings(map ? { level, map } : { level }));
      this.#attempt(() => api.setScene(link.scene));
      api.resetExplored();
    }
    this.dispatchEvent(new Event('navigate'));
  }

  /** @param {() => void} apply */
  #attempt(apply) {
    try {
      apply();
    } catch (error) {
      this.#notices.fail('link-value', error, 'Part of the link was ignored');
    }
  }

  #schedule() {
    const wait = Math.max(0, this.#writtenAt + WRITE_INTERVAL_MS - performance.now());
    this.#timer ||= setTimeout(() => this.#write(), wait);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#writtenAt = performance.now();
    const href = this.href();
    try {
      if (href !== location.href) {
        this.#overwritten = location.hash;
        history.replaceState(null, '', href);
      }
    } catch {
      // A sandboxed frame may not write its address; "Copy link" still works there.
    }
    this.dispatchEvent(new Event('update'));
  }
}
