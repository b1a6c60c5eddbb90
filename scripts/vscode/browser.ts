import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';

/** A page of headless Chromium that can reach nothing but loopback. */
export async function openBrowser(
  executablePath: string | undefined,
  contextOptions: BrowserContextOptions = {},
): Promise<{ page: Page; close: () => Promise<void> }> {
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
  ];
  const browser = await chromium.launch({ executablePath, args });
  const context = await browser.newContext({ viewport: { width: 1200, height: 720 }, ...contextOptions });
  await context.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  return { page: await context.newPage(), close: () => browser.close() };
}
