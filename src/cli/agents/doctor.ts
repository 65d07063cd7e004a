// `hatchway doctor`: checks a set-up, and says what to do about each fault.
import { parseArgs } from 'node:util';
import type { Health } from '../../protocol/agent-messages';
import type { GuardStatus } from '../../protocol/guard-status';
import { OLDEST_VERSION } from '../demo/find-browser';
import { counted, printLines } from '../terminal';
import { createBrowserLink } from './browser-link';
import { checkId, installedIds, packagedId } from './browsers';
import { debuggingPolicy } from './debugging-policy';
import type { Probe } from './endpoint';
import { browsersFor, hasHost, hasProfile } from './host-files';

type Finding = [mark: 'ok' | 'note' | 'FAULT', text: string];

const check = (isFine: boolean, fine: string, otherwise: string): Finding =>
  isFine ? ['ok', fine] : ['FAULT', otherwise];

const versionFinding = (version: number) =>
  check(
    version >= OLDEST_VERSION,
    `The browser is version ${version}.`,
    `The browser is version ${version}. Update it to ${OLDEST_VERSION} or later.`,
  );

const webMcpFinding = (isOn: boolean) =>
  check(
    isOn,
    'WebMCP is on.',
    'WebMCP is off, so most sites offer no tools. Enable chrome://flags/#enable-webmcp-testing and restart the browser.',
  );

/** Site access has a finding of its own, and pages on which no extension runs are no fault of the set-up. */
const TAB_FINDINGS: Partial<Record<GuardStatus['is'], [mark: Finding[0], text: (tabs: string) => string]>> = {
  unguarded_tools: ['FAULT', (tabs) => `There are unguarded tools in ${tabs}. The side panel's Tools view says why.`],
  unguarded_api: [
    'FAULT',
    (tabs) => `Tools can be offered past Hatchway in ${tabs}. The side panel's Tools view says how.`,
  ],
  blocked: ['FAULT', (tabs) => `The policy ExtensionSettings keeps Hatchway out of ${tabs}.`],
  refusing: ['FAULT', () => 'Hatchway is refusing all calls. The side panel says why.'],
  paused: ['FAULT', (tabs) => `Hatchway is paused in ${tabs}. Resume it in the side panel.`],
  needs_reload: ['note', (tabs) => `Reload ${tabs} that loaded without Hatchway. No tools are on offer there now.`],
  unknown: ['note', (tabs) => `No answer came from ${tabs}, which may be loading or asleep.`],
};

function tabFindings({ tabs = {} }: Health): Finding[] {
  return Object.entries(TAB_FINDINGS).flatMap(([status, [mark, text]]): Finding[] => {
    const count = tabs[status as GuardStatus['is']];
    return count ? [[mark, text(counted(count, 'open tab'))]] : [];
  });
}

async function askHealth(): Promise<Health | undefined> {
  const link = createBrowserLink();
  const outcome = await link.ask({ type: 'health' });
  await link.close();
  return typeof outcome === 'object' && 'own' in outcome ? (outcome.own as Health) : undefined;
}

function throughHost(isInstalled: boolean, health: Health | undefined): Finding[] {
  if (!isInstalled) return [['FAULT', 'The host is not installed. Run hatchway connect.']];
  if (!health)
    return [
      ['ok', 'The host is installed.'],
      [
        'FAULT',
        'No browser is running it. Open the browser and the Hatchway side panel. If they are open, check that Hatchway is switched on, and run hatchway connect with --id and the id from chrome://extensions.',
      ],
    ];
  return [
    ['ok', `The host is running, for Hatchway ${health.version} with ${counted(health.paired, 'paired agent')}.`],
    versionFinding(health.browser),
    check(
      health.hasSiteAccess,
      'Hatchway has access to all sites.',
      'Hatchway does not have access to all sites. At chrome://extensions, under its details, set Site access to "On all sites".',
    ),
    health.hasWebMcp === undefined
      ? ['note', 'Whether WebMCP is on is not known. Open any https page, and run this again.']
      : webMcpFinding(health.hasWebMcp),
    ...tabFindings(health),
  ];
}

function throughEndpoint({ browser, hasWebMcp, isGuarded, reached }: Probe): Finding[] {
  return [
    versionFinding(browser),
    webMcpFinding(hasWebMcp),
    check(
      isGuarded,
      'Hatchway guards a new page.',
      'Hatchway does not guard a new page. Install it in this profile, switch it on, and set its Site access to "On all sites".',
    ),
    ...(isGuarded
      ? [
          check(
            !reached.length,
            'A debugging client cannot attach to the side panel or the worker.',
            `A debugging client can attach to ${reached.join(' and ')}, and so approve its own calls. Set the policy below, or use hatchway mcp and close the port.`,
          ),
        ]
      : []),
  ];
}

export async function doctor(args: string[]): Promise<number> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: { 'user-data-dir': text, id: text, endpoint: text, policy: { type: 'boolean' } },
  });
  checkId(values.id);
  const browsers = browsersFor(values['user-data-dir']);
  const likelyId = () =>
    values.id ?? browsers.flatMap(({ dataFolder }) => installedIds(dataFolder))[0] ?? packagedId() ?? 'EXTENSION_ID';
  if (values.policy) {
    printLines(debuggingPolicy(likelyId()));
    return 0;
  }

  const findings: Finding[] = [];
  let policy: string[] = [];
  if (values.endpoint === undefined) {
    const isInstalled = browsers.some(hasHost);
    const health = isInstalled ? await askHealth() : undefined;
    // All browsers share the host, so the one that answers need not be the one that was asked about.
    const isOther = health && (health.id !== (values.id ?? health.id) || !browsers.some(hasProfile));
    if (isOther)
      findings.push([
        'FAULT',
        `Another browser answers, with the extension ${health.id}. Close it, and open this one.`,
      ]);
    else findings.push(...throughHost(isInstalled, health));
    findings.push(['note', 'If the browser has a debugging port, check that with --endpoint.']);
  } else {
    const { loopbackUrl, probeEndpoint } = await import('./endpoint');
    const probe = await probeEndpoint(loopbackUrl(values.endpoint));
    findings.push(...throughEndpoint(probe));
    if (probe.reached.length) policy = ['', ...debuggingPolicy(probe.id ?? likelyId())];
  }
  const isGuarded = findings.every(([mark]) => mark !== 'FAULT');
  printLines([
    ...findings.map(([mark, said]) => `${mark.padEnd(6)}${said}`),
    '',
    isGuarded ? 'This set-up is guarded.' : 'This set-up is not guarded.',
    ...policy,
  ]);
  return isGuarded ? 0 : 1;
}
