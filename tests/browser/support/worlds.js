/** Evaluates an expression in the extension's isolated world of a page, as a compromised content script could. */
export async function inContentScript(page, expression) {
  const session = await page.createCDPSession();
  const contexts = [];
  session.on('Runtime.executionContextCreated', ({ context }) => contexts.push(context));
  await session.send('Runtime.enable');
  const { id } = contexts.find(({ origin }) => origin.startsWith('chrome-extension://'));
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
    expression,
    contextId: id,
    awaitPromise: true,
    returnByValue: true,
  });
  await session.detach();
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
  return result.value;
}
