import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { printable } from '../terminal';
import { cdpAgent } from './cdp-agent';
import { armedApprove, exportLog, pressApprove } from './drive-panel';
import { type AgentClient, CUSTOMER, playHeadlineTask } from './headline-task';

const LONGEST_ANSWER = 480;

/** Plays both the agent and the person, and writes the panel's screenshot and the export into `folder`. */
export async function playHeadless(shop: Page, panel: Page, folder: string): Promise<void> {
  const screenshot = join(folder, 'panel.png');
  const log = join(folder, 'audit.json');
  await mkdir(folder, { recursive: true });

  console.log(`The task: find ${CUSTOMER}'s unshipped order and, if shipping was paid, refund it.\n`);
  const { orderId, refunded } = await playHeadlineTask(narrated(cdpAgent(shop)), async () => {
    await armedApprove(panel);
    await writeFile(screenshot, await panel.screenshot());
    console.log('\nThe refund waits in the side panel. This script is pressing Approve, as you would.\n');
    await pressApprove(panel);
  });
  await writeFile(log, await exportLog(panel));

  console.log(`\nRefunded $${refunded.toFixed(2)} of shipping on ${orderId}, after approval.`);
  console.log(`The panel, with the card waiting: ${screenshot}\nThe audit log: ${log}`);
}

function narrated(client: AgentClient): AgentClient {
  return {
    list: client.list,
    async call(name, input) {
      console.log(`agent → ${name} ${JSON.stringify(input)}`);
      const answer = await client.call(name, input);
      const text = printable(JSON.stringify(answer));
      const cut = text.length - LONGEST_ANSWER;
      console.log(`      ← ${cut > 0 ? `${text.slice(0, LONGEST_ANSWER)}… (${cut} more characters)` : text}`);
      return answer;
    },
  };
}
