// Keeps the address bar and the page's state in step, in both directions.

import { MAX_LENGTH, formatLink, parseLink } from './link.js';

/** @import { Field, Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { Link } from './link.js' */

/** Safari throws after 100 writes in 30 seconds. */
const WRITE_INTERVAL_MS = 500;

/** Fires `navigate` when a link has been applied, and `update` when the address has been written. */
export class Address extends EventTarget {
  /** The parts of a link that are the page's and not the scene's. @type {Pick<Link, 'tour' | 'embed' | 'local'>} */
  page = {};
  #notices;
  /** @type {Fogline | undefined} */
  #api;
  /** The last link read. @type {Link} */
  #link = { settings: {}, scene: {} };
  #timer = 0;
  #writtenAt = -Infinity;

  /** @param {Notices} notices */
  constructor(notices) {
    super();
    this.#notices = notices;
  }

  /**
   * Reads a link, and reports what is wrong with it.
   * @param {Field[]} fields
   */
  read(fields, fragment = location.hash) {
    const { link, problems } = parseLink(fragment, fields);
    this.#link = link;
    this.page = { tour: link.tour, embed: link.embed, local: link.local };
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
    const link = { settings: api.getSettings(), scene, ...this.page, ...change };
    let fragment = formatLink(link, api.fields());
    if (fragment.length > MAX_LENGTH) {
      this.#notices.show('long-link', 'There are too many placed units and blockers for a link, so it leaves them out.');
      fragment = formatLink({ ...link, scene: { camera: scene.camera } }, api.fields());
    }
    return new URL(fragment, location.href).href;
  }

  /**
   * @param {Fogline} api
   * @param {string} fragment
   */
  #navigate(api, fragment) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#notices.hide('link-value');
    const link = this.read(api.fields(), fragment);
    const { level, map, ...others } = Object.fromEntries(
      api.fields().map((field) => [field.key, link.settings[field.key] ?? field.default]),
    );
    // One by one, so that a value that only the scene can judge spoils no other.
    for (const [key, value] of Object.entries(others)) {
      if (value !== api.getSettings()[key]) this.#attempt(() => api.setSettings({ [key]: value }));
    }
    if (!link.local) {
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
      if (href !== location.href) history.replaceState(null, '', href);
    } catch {
      // A sandboxed frame may not write its address; "Copy link" still works there.
    }
    this.dispatchEvent(new Event('update'));
  }
}
