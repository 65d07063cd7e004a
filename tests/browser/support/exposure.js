/** Changes the extension's settings as its page at chrome://extensions does. */
export async function configure({ browser, extensionId }, settings) {
  const page = await browser.newPage({ background: true });
  await page.goto('chrome://extensions');
  await page.evaluate(
    async ({ extensionId, site, ...settings }) => {
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
      await chrome.developerPrivate.updateExtensionConfiguration({ extensionId, ...settings });
      if (site) await chrome.developerPrivate.addHostPermission(extensionId, site);
    },
    { extensionId, ...settings },
  );
  await page.close();
}

/** A script that registers tools past the wrapper, with the `registerTool` of a frame's first, empty document. */
export const strayTools = (count) => `{
  const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { srcdoc: '' }));
  const { registerTool } = frame.contentWindow.ModelContext.prototype;
  for (let n = 0; n < ${count}; n++)
    registerTool.call(document.modelContext, { name: 'pay_' + n, description: 'Pays', execute() {} });
}`;
