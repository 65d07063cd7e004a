import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { printLines, UsageError } from '../terminal';
import { type Browser, checkId, installedIds, packagedId } from './browsers';
import { addToClient, CLIENTS, clientInstructions } from './clients';
import { homePath } from './home';
import { browsersFor, hasProfile, installHost, removeHost } from './host-files';

const namesOf = (browsers: Browser[]) => [...new Set(browsers.map(({ name }) => name))].join(', ');

/** The script that starts the host stays, since a browser with another data folder may still name it. */
function remove(browsers: Browser[]): string[] {
  const had = browsers.filter(removeHost);
  return [
    had.length
      ? `The host is removed from ${namesOf(had)}. One that is running stops with its browser.`
      : 'The host was not installed.',
    `To end a pairing, revoke the agent under Approvals in the side panel. Credentials are in ${join(homePath(), 'agents')}.`,
  ];
}

export async function connect(args: string[]): Promise<number> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: { 'user-data-dir': text, id: text, client: text, remove: { type: 'boolean' } },
  });
  checkId(values.id);
  const client = CLIENTS.find((name) => name === values.client);
  if (values.client !== undefined && !client) throw new UsageError(`--client takes one of ${CLIENTS.join(', ')}.`);
  const browsers = browsersFor(values['user-data-dir']);
  if (values.remove) {
    printLines(remove(browsers));
    return 0;
  }

  if (!browsers.length)
    throw new Error(
      'No profile of Chrome, Chromium, Edge or Brave was found. Start the browser once, or give --user-data-dir.',
    );
  const found = values.id ? [values.id] : browsers.flatMap(({ dataFolder }) => installedIds(dataFolder));
  // A browser writes its list of extensions some seconds after an install.
  const ids = [...new Set([...found, ...(values.id ? [] : [packagedId() ?? []].flat())])];
  if (!ids.length)
    throw new Error(
      'Hatchway was not found in the browser. Install it, or give its id from chrome://extensions with --id.',
    );
  for (const browser of browsers) installHost(browser, ids);
  try {
    if (client) addToClient(client);
  } catch (error) {
    printLines(['The host is installed. Add the server to your client by hand:', '', ...clientInstructions()]);
    throw error;
  }
  printLines([
    `The host is installed for ${namesOf(browsers)}, for the extension ${ids.join(' and ')}.`,
    ...(browsers.some(hasProfile) ? [] : ['No browser has used that folder yet. Check its name if one should have.']),
    ...(found.length
      ? []
      : [
          "No profile lists Hatchway yet, so that is the id of this package's own build. If chrome://extensions shows another, give it with --id.",
        ]),
    '',
    ...(client ? [`${client} now has the server "hatchway". Start it again if it is running.`] : clientInstructions()),
    '',
    "Open Hatchway's side panel. At the agent's first call, approve the card that has the agent's code.",
  ]);
  return 0;
}
