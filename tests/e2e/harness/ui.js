// Using the interface as a visitor does.

/** Small and still, so that a software adapter has little to draw. */
export const LIGHT = 'v=1&level=dungeon&resolution=128&patrol=false&quality=half';

export const settle = (page) => page.evaluate(() => window.fogline.settle());
export const settings = (page) => page.evaluate(() => window.fogline.getSettings());
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const notice = (page, text) => page.locator('.notice', { hasText: text });

/** Presses a button of the panel, opening its folder and those around that first. */
export async function pressInPanel(page, folder, name) {
  const around = page.locator('#panel .lil-gui', { has: page.locator(`.lil-title:text-is("${folder}")`) });
  for (const title of await around.locator('> .lil-title').all()) {
    if ((await title.getAttribute('aria-expanded')) === 'false') await title.click();
  }
  await press(page, name);
}

/** Presses "Copy link", and gives what was copied. */
export async function copyLink(page) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Copy link');
  await notice(page, 'Link copied').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Gives the path of the file that `action` makes the page save. */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return download.path();
}

/** Answers the file dialog that `action` opens. */
export async function choose(page, files, action) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
  await chooser.setFiles(files);
}

/** Drops files, given as `{name: text}`, on the page. */
export function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.getElementById('view').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}
