import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FLOOR, HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';

export const title = 'Loading a page that has no tools';

const many = (count, html) => Array.from({ length: count }, (_, at) => html(at)).join('');
const HEAD = '<!doctype html><meta charset="utf-8"><title>Page</title>';
const PAGES = {
  plain: `${HEAD}<form><input name="q"></form>
    ${many(100, (at) => `<h2>Part ${at}</h2><p>${'Some words of a made-up article. '.repeat(12)}<a href="#${at}">More</a>`)}`,
  // 20,000 elements from the parser, and 10,000 from a script that adds them one by one.
  'DOM-heavy': `${HEAD}${many(4000, (at) => `<div><b>${at}</b><span>Item</span><a href="#${at}">Open</a><i>new</i></div>`)}
    <script>
      for (let at = 0; at < 10000; at++) {
        const line = document.body.appendChild(document.createElement('p'));
        line.className = 'line';
        line.textContent = 'Line ' + at;
      }
    </script>`,
};

/** The page's own clock, from the start of the navigation to the end of its load event. */
const LOAD_TIME = `new Promise((resolve) => setTimeout(resolve)).then(() => ({
  ms: performance.getEntriesByType('navigation')[0].loadEventEnd,
  hasApi: 'modelContext' in document,
}))`;

function contentScriptKilobytes() {
  const inBuild = (file) => join(HATCHWAY.extensionPath, file);
  const files = JSON.parse(readFileSync(inBuild('manifest.json'), 'utf8')).content_scripts.flatMap(({ js }) => js);
  return files.reduce((sum, file) => sum + statSync(inBuild(file)).size, 0) / 1000;
}

async function timeLoad(tab, url, webmcp) {
  await tab.go(url);
  const { ms, hasApi } = await tab.evaluate(LOAD_TIME);
  if (hasApi !== webmcp) throw new Error(`WebMCP should be ${webmcp ? 'on' : 'off'} in this browser.`);
  return ms;
}

/** Without an origin each load is of another site, so it pays for the content scripts in a new process. */
const loadsOf = (sites) => [
  ['plain page of a new site', PAGES.plain],
  ['plain page of the same site', PAGES.plain, sites.newOrigin()],
  ['DOM-heavy page of a new site', PAGES['DOM-heavy']],
];

function measureBrowser(webmcp, { sites, quick }) {
  // The floor's two tiny scripts show what any extension costs a page.
  const kinds = [NONE, FLOOR, HATCHWAY].map((kind) => ({ ...kind, webmcp }));
  return withArms(kinds, async (arms) => {
    const tabs = await Promise.all(arms.map((arm) => arm.openTab()));
    const targets = [];
    for (const [page, html, origin] of loadsOf(sites)) {
      const label = `${page}, WebMCP ${webmcp ? 'on' : 'off'}`;
      const sample = (at) => () => timeLoad(tabs[at], sites.page(html, { bare: true, origin }), webmcp);
      const cases = arms.map((arm, at) => ({ name: arm.name, arm, sample: sample(at) }));
      const times = await takeTurns(cases, { rounds: quick ? 1 : 25 });
      const [none, , hatchway] = times;
      printTimes(label, times, [none]);
      targets.push(atMost(`${label}, % over no extension`, (hatchway.median / none.median - 1) * 100, 2));
    }
    return targets;
  });
}

export async function measure(options) {
  return [
    ...(await measureBrowser(true, options)),
    ...(await measureBrowser(false, options)),
    atMost('both content scripts, kB', contentScriptKilobytes(), 64),
  ];
}
