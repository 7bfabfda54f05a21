// Messages to the visitor: passing ones, lasting ones, and the one that replaces the scene.

import { messageOf } from '../common/errors.js';
import { button, h, slot } from './dom.js';
import { icon } from './icons.js';

/** @import { Fogline } from '../core/types.js' */

const BRIEF_MS = 4000;
const MAX_SHOWN = 5;

export class Notices {
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /**
   * Shows a notice in place of any with the same `id`. It stays until it is dismissed, unless it is `brief`.
   * @param {string} id
   * @param {string | (string | HTMLElement)[]} lines
   * @param {{tone?: 'info' | 'warning' | 'error', brief?: boolean, actions?: HTMLElement[]}} [options]
   */
  show(id, lines, { tone = 'info', brief = false, actions = [] } = {}) {
    const text = h('div', {}, ...[lines].flat().map((line) => (typeof line === 'string' ? h('p', {}, line) : line)));
    if (actions.length > 0) text.append(h('div', { class: 'row' }, ...actions));
    const element = h(
      'div',
      { class: `notice card ${tone}`, role: tone === 'info' ? 'status' : 'alert', 'data-id': id },
      text,
      button('Dismiss', 'Dismiss this notice', () => this.hide(id), { icon: icon('close'), kind: 'quiet icon' }),
    );
    this.hide(id);
    if (this.#shown.size >= MAX_SHOWN) this.hide([...this.#shown.keys()][0]);
    this.#shown.set(id, element);
    slot('notices').prepend(element);
    if (brief) setTimeout(() => this.#shown.get(id) === element && this.hide(id), BRIEF_MS);
  }

  /** @param {string} id */
  hide(id) {
    this.#shown.get(id)?.remove();
    this.#shown.delete(id);
  }

  /**
   * @param {string} id
   * @param {unknown} error
   * @param {string} [context] What failed.
   */
  fail(id, error, context) {
    this.show(id, context ? `${context}: ${messageOf(error)}` : messageOf(error), { tone: 'error' });
  }

  /**
   * Runs what a control does, and shows why if it fails.
   * @param {() => unknown} action
   */
  async guard(action) {
    try {
      this.hide('action');
      await action();
    } catch (error) {
      this.fail('action', error);
    }
  }

  /**
   * Shows the notices and failures of `api`.
   * @param {Fogline} api
   */
  follow(api) {
    api.on('notice', ({ id, message }) => this.show(id, message, id === 'tool' ? { brief: true } : { tone: 'warning' }));
    api.on('withdrawn', ({ id }) => this.hide(id));
    api.on('error', ({ kind, message, fatal, retry }) => {
      const again = () => {
        this.hide(kind);
        cover();
        api.retryTiles();
      };
      const actions = retry ? [button('Retry', 'Try to fetch it again', again, { kind: 'primary' })] : [];
      if (kind === 'level') actions.push(demoButton(api));
      if (fatal && (kind === 'internal' || kind === 'device-lost')) actions.push(webGlButton());
      if (fatal) cover(message, actions);
      else this.show(kind, message, { tone: 'error', actions });
      if (!fatal && kind === 'level') cover();
    });
    api.on('recovered', ({ kind }) => this.hide(kind));
    api.on('level', () => ['level', 'tiles'].forEach((id) => this.hide(id)));
    api.on('frame', () => slot('cover').hidden || cover());
  }
}

function webGlButton() {
  return button('Reload on WebGL2', 'Open this link again without WebGPU', () => {
    history.replaceState(null, '', `${location.hash || '#v=1'}&backend=webgl2`);
    location.reload();
  });
}

/** @param {Fogline} api */
export function demoButton(api) {
  return button('Open a demo level', 'Go on with a built-in level', () => {
    api.setSettings({ level: api.getSettings().level });
  });
}

/**
 * Shows `message` where the scene would be; with none, uncovers the scene.
 * @param {string} [message]
 * @param {HTMLElement[]} [actions]
 */
export function cover(message, actions = []) {
  const element = slot('cover');
  element.hidden = !message;
  const card = h('div', { class: 'card', role: 'alert' }, h('p', {}, message), h('div', { class: 'row' }, ...actions));
  element.replaceChildren(message ? card : '');
}
