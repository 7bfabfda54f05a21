// The welcome of a first visit, and the tour. Each step is a link.

import { exploredNow } from '../level/carry.js';
import { button, h, slot } from '../ui/dom.js';
import { STEPS } from '../ui/steps.js';
import { settingsOf } from '../url/address.js';
import { formatLink, parseLink } from '../url/link.js';
import { recall, remember } from '../url/tab.js';

/** @import { Field, Fogline } from '../core/types.js' */
/** @import { Address } from '../url/address.js' */
/** @import { Link } from '../url/link.js' */

const WELCOMED = 'fogline.welcomed';
/** The steps' cameras show what they must on a picture of this width over height, or a wider one. */
const FRAMED_FOR = 1.5;
/** Up to this width, in pixels, the style sheet stacks the cards above and below the level. */
const NARROW = 720;
/** About what the tour's card then takes of the window's height. */
const CARD_HEIGHT = 170;
/** How far the camera then looks past the unit, as a share of its distance, to keep that clear of the inspector. */
const BELOW_INSPECTOR = 0.14;

/**
 * A step's settings and scene, with its camera far enough back for this window.
 * @param {number} tour From 1.
 */
function stateOf(tour) {
  const { settings, scene } = STEPS[Math.min(tour, STEPS.length) - 1];
  const camera = /** @type {NonNullable<typeof scene.camera>} */ (scene.camera);
  const isNarrow = innerWidth <= NARROW;
  const shape = Math.max(innerWidth, 1) / (innerHeight - (isNarrow ? CARD_HEIGHT : 0));
  const distance = Math.round(camera.distance * Math.max(1, FRAMED_FOR / shape));
  const z = camera.z - (isNarrow && settings.inspector ? Math.round(BELOW_INSPECTOR * distance) : 0);
  return { settings, scene: { ...scene, camera: { ...camera, z, distance } } };
}

/**
 * Whether a link holds the scene of the step that it names. The visitor may have tuned the step that this tab is on.
 * @param {Link} link
 * @param {number} tour
 * @param {Field[]} fields
 */
function showsStep(link, tour, fields) {
  const [given, own] = [link, stateOf(tour)].map((state) => settingsOf(state, fields));
  const isAsWritten = STEPS.every(({ settings }) => Object.keys(settings).every((key) => given[key] === own[key]));
  return link.scene.onlyPlaced && (isAsWritten || recall('step') === tour);
}

function wasWelcomed() {
  try {
    return localStorage.getItem(WELCOMED) !== null;
  } catch {
    return false;
  }
}

export class Tour {
  #api;
  #address;
  #levelShown;
  #card = slot('story');
  #welcome = !wasWelcomed();
  /** The step that the card shows; 0 is the welcome. @type {number | undefined} */
  #shown;
  /** What the tour gives back. A reload keeps the link. @type {{fragment?: string, explored?: Promise<Uint8Array | undefined>}} */
  #before = { fragment: recall('before-tour') };

  /**
   * @param {Fogline} api
   * @param {Address} address
   * @param {import('../level/levels.js').Levels} levels
   * @param {() => Promise<unknown>} levelShown Settles once the level of the latest link is shown.
   */
  constructor(api, address, levels, levelShown) {
    this.#levelShown = levelShown;
    this.#api = api;
    this.#address = address;
    address.complete = (link, fields) => this.#complete(link, fields);
    address.addEventListener('leave', () => this.#keepState());
    address.addEventListener('navigate', () => this.#followLink());
    for (const event of ['navigate', 'update']) address.addEventListener(event, () => this.#refresh());
    levels.addEventListener('open', () => address.page.tour && address.tune(api, parseLink(this.#home(), api.fields()).link));
    // A preset replaces the step's scene. Undo looks at the page first, so that it can bring the card back.
    api.on('restart', () => queueMicrotask(() => address.page.tour && address.update({ tour: undefined })));
    // Beneath the game's bar, the welcome would push that over the intruder.
    api.on('stealth', (meters) => {
      if (!meters?.game || !this.#welcome) return;
      this.#endWelcome();
      this.#refresh();
    });
    api.on('frame', () => this.#shown === undefined && this.#welcome && this.#refresh());
  }

  start() {
    this.#address.update({});
    location.hash = this.#link(1);
  }

  /** Ends the tour, if it is on. Resolves once what was there before is back. */
  async leave() {
    if (!this.#address.page.tour) return;
    const left = new Promise((resolve) => this.#address.addEventListener('navigate', resolve, { once: true }));
    location.hash = this.#home();
    await left;
    await this.#api.settle();
  }

  /** The link that the tour ends on. */
  #home() {
    const { embed, backend } = this.#address.page;
    return this.#before.fragment ?? formatLink({ settings: {}, scene: {}, embed, backend }, this.#api.fields());
  }

  /** Notes what a link is about to replace, in case it leads into the tour. */
  #keepState() {
    if (this.#address.page.tour) return;
    this.#before = { fragment: new URL(this.#address.href()).hash, explored: exploredNow(this.#api) };
  }

  #followLink() {
    const { fragment, explored } = this.#before;
    remember('before-tour', this.#address.page.tour ? fragment : undefined);
    if (!this.#shown || location.hash !== fragment) return;
    this.#api.hold(Promise.all([explored, this.#levelShown()]).then(([ground]) => ground && this.#api.loadExplored(ground)));
  }

  /**
   * A link that names a step and holds another scene gets that step's. A tour that the page opened on ends on the rest.
   * @param {Link} link
   * @param {Field[]} fields
   * @returns {Link}
   */
  #complete(link, fields) {
    const { tour, ...rest } = link;
    if (!tour || showsStep(link, tour, fields)) return link;
    if (!this.#address.page.tour) this.#before.fragment ??= formatLink(rest, fields);
    const { settings, scene } = stateOf(tour);
    const { quality, resolution } = link.settings;
    return { ...link, local: undefined, scene, settings: { ...(quality && { quality }), ...(resolution && { resolution }), ...settings } };
  }

  /** @param {number} tour The step, from 1. */
  #link(tour) {
    const { embed, backend } = this.#address.page;
    return formatLink({ ...stateOf(tour), tour, embed, backend }, this.#api.fields());
  }

  #endWelcome() {
    this.#welcome = false;
    try {
      localStorage.setItem(WELCOMED, 'true');
    } catch {
      // Without storage, every visit is a first.
    }
  }

  #refresh() {
    const { tour, embed, local } = this.#address.page;
    const step = tour && Math.min(tour, STEPS.length);
    if (this.#welcome && (step || local)) this.#endWelcome();
    const shown = step ?? (this.#welcome && !embed && this.#api.level() ? 0 : undefined);
    if (shown === this.#shown) return;
    this.#shown = shown;
    remember('step', step);

    const focused = this.#card.contains(document.activeElement);
    this.#card.hidden = shown === undefined;
    this.#card.replaceChildren(...(shown === undefined ? [] : shown ? this.#step(shown) : this.#greeting()));
    if (focused) /** @type {HTMLElement} */ (this.#card.querySelector('a.primary') ?? slot('view')).focus();
  }

  #greeting() {
    const dismiss = () => {
      this.#endWelcome();
      this.#refresh();
    };
    return [
      h(
        'p',
        {},
        'Fogline is fog of war that follows true line of sight, to tune here and take into your game. ',
        h('strong', {}, 'Drag a unit'),
        ' and watch what it sees.',
      ),
      h(
        'div',
        { class: 'row' },
        h('a', { class: 'button primary', href: this.#link(1), title: 'See how the fog is made' }, 'Take the tour'),
        button('Not now', 'Close this welcome', dismiss, { kind: 'quiet' }),
      ),
    ];
  }

  /** @param {number} step */
  #step(step) {
    const { title, text } = STEPS[step - 1];
    const marks = STEPS.map((other, index) => {
      const label = `${index + 1}. ${other.title}`;
      return h('a', { href: this.#link(index + 1), title: label, 'aria-label': label, 'aria-current': index + 1 === step && 'step' });
    });
    /** @type {(label: string, to: number, kind: string) => HTMLElement} */
    const go = (label, to, kind) => h('a', { class: `button ${kind}`, href: this.#link(to), title: STEPS[to - 1].title }, label);
    const home = this.#home();
    const leave = () => (location.hash = home);
    return [
      h('header', {}, h('h2', {}, title), h('span', { class: 'muted' }, `${step} of ${STEPS.length}`)),
      h('p', {}, text),
      h(
        'div',
        { class: 'row' },
        button('Leave', 'End the tour, and go back to what you had', leave, { kind: 'quiet' }),
        h('nav', { 'aria-label': 'Steps of the tour' }, ...marks),
        step > 1 && go('Back', step - 1, ''),
        step < STEPS.length
          ? go('Next', step + 1, 'primary')
          : h('a', { class: 'button primary', href: home, title: 'Go back to what you had' }, 'Finish'),
      ),
    ];
  }
}
