import type { Page } from 'puppeteer-core';
import { type AgentClient, parseAnswer } from './headline-task';

/** An agent's view of a page through the DevTools protocol's `WebMCP` domain. */
export function cdpAgent(page: Page): AgentClient {
  return {
    list: async () => page.webmcp.tools(),
    async call(name, input) {
      const tool = page.webmcp.tools().find((listed) => listed.name === name);
      if (!tool) throw new Error(`The page does not list ${name}.`);
      const { status, output, errorText } = await tool.execute(input);
      if (status !== 'Completed') throw new Error(`${name} ended as ${status}: ${errorText ?? 'no reason given'}`);
      return parseAnswer(output);
    },
  };
}
