// What a tab remembers across a reload. Without storage it remembers nothing.

/**
 * @param {string} key
 * @param {unknown} value `undefined` forgets it.
 */
export function remember(key, value) {
  try {
    if (value === undefined) sessionStorage.removeItem(`fogline.${key}`);
    else sessionStorage.setItem(`fogline.${key}`, JSON.stringify(value));
  } catch {
    // The address bar is all there is then.
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`fogline.${key}`) ?? '');
  } catch {
    return undefined;
  }
}
