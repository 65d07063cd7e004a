import { ToolName } from '../../kit/site-text';

const SHOWN = 8;

/** Enough of it to tell grants apart, and to search for one. The raw event has it whole. */
export function GrantId({ id }: { id: string }) {
  return <ToolName name={id.slice(0, SHOWN)} />;
}
