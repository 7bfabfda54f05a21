// Builds elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like add listeners; `false` and `undefined` are left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} id An element of index.html. */
export function slot(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A button with a label and one line of explanation.
 * @param {string} label
 * @param {string} help
 * @param {() => unknown} onclick
 * @param {{icon?: Node, kind?: string}} [look] Kinds: "primary", "quiet", and "icon" for no visible label.
 */
export function button(label, help, onclick, { icon, kind = '' } = {}) {
  const attributes = { type: 'button', class: `button ${kind}`, title: help, 'aria-label': label, onclick };
  return h('button', attributes, icon, h('span', {}, label));
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const element = h('dialog', { class: 'card', 'aria-label': title });
  element.onclose = () => element.remove();
  const close = button('Close', 'Close this window', () => element.close(), { kind: 'quiet' });
  fill(element, {}, [h('header', {}, h('h2', {}, title), close), ...children]);
  slot('ui').append(element);
  element.showModal();
  return element;
}

/**
 * Saves `data` as a file.
 * @param {string} name
 * @param {string | Uint8Array} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (data)]));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Puts `text` on the clipboard. Where there is none, as over plain HTTP, shows it to be copied by hand.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = h('textarea', { readonly: true, rows: 5, 'aria-label': 'Text to copy' }, text);
    dialog('Copy this', h('p', {}, 'The browser keeps this page from the clipboard.'), area);
    area.focus();
    area.select();
    return false;
  }
}

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${(share * 100).toFixed(2)}%`;
