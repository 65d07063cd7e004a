import * as z from 'zod/mini';
import { type Json, parseJson } from '../../protocol/json';
import type { Gate } from '../gates/gate';

/** The JSON-LD of a gate's page, which is the result of a call that navigated to it. */
export async function landingOf(gate: Gate): Promise<Json[]> {
  const { data: texts = [] } = z.array(z.string()).safeParse(await gate.ask({ do: 'landing' }));
  return texts.map(parseJson).filter((value) => value !== undefined);
}
