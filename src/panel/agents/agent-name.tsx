import { SiteText } from '../kit/site-text';
import { rich } from '../kit/text';

/** An agent chooses its own name. */
export function AgentName({ name }: { name: string }) {
  return <SiteText text={name} code fixed limit={40} />;
}

export function CalledBy({ agent }: { agent?: string }) {
  return agent ? <p class="small">{rich('agents_by', <AgentName name={agent} />)}</p> : null;
}
