import { SiteText, ToolName } from './site-text';
import { rich } from './text';

/** A tool, or some operations through it. */
export function ToolSubject({ tool, operations = [] }: { tool: string; operations?: string[] }) {
  const name = <ToolName name={tool} />;
  if (operations.length === 0) return name;
  return <>{rich('kit_through', <SiteText text={operations.join(', ')} code fixed limit={128} />, name)}</>;
}
