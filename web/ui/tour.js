// The welcome of a first visit, and the tour. Each step is a link.

import { formatLink } from '../url/link.js';
import { button, h, slot } from './dom.js';
import { STEPS } from './steps.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Address } from '../url/address.js' */

const WELCOMED = 'fogline.welcomed';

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
  #card = slot('story');
  #welcome = !wasWelcomed();
  /** The step that the card shows; 0 is the welcome. @type {number | undefined} */
  #shown;

  /**
   * @param {Fogline} api
   * @param {Address} address
   */
  constructor(api, address) {
    this.#api = api;
    this.#address = address;
    for (const event of ['navigate', 'update']) address.addEventListener(event, () => this.#refresh());
    api.on('frame', () => this.#shown === undefined && this.#welcome && this.#refresh());
  }

  start() {
    location.hash = this.#link(1);
  }

  /** @param {number} tour The step, from 1. */
  #link(tour) {
    const { settings, scene } = STEPS[tour - 1];
    return formatLink({ settings, scene, tour, embed: this.#address.page.embed }, this.#api.fields());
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
    const home = formatLink({ settings: {}, scene: {}, embed: this.#address.page.embed }, []);
    return [
      h('header', {}, h('h2', {}, title), h('span', { class: 'muted' }, `${step} of ${STEPS.length}`)),
      h('p', {}, text),
      h(
        'div',
        { class: 'row' },
        button('Leave', 'End the tour and keep this scene', () => this.#address.update({ tour: undefined }), { kind: 'quiet' }),
        h('nav', { 'aria-label': 'Steps of the tour' }, ...marks),
        step > 1 && go('Back', step - 1, ''),
        step < STEPS.length
          ? go('Next', step + 1, 'primary')
          : h('a', { class: 'button primary', href: home, title: 'Go back to the playground' }, 'Finish'),
      ),
    ];
  }
}
