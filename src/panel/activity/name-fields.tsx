// Choosing among the sites, tools and agents that the log names.
import { visible } from '../../log/format/visible';
import { SelectField } from '../kit/fields';
import { readyValue } from '../kit/query';
import { t } from '../kit/text';
import { useRead } from './source';

/** A page can offer thousands of tools. The most called are listed, and search finds the rest. */
const MOST_TOOLS = 300;
const MOST_SITES = 2000;
const LONGEST_NAME = 80;

type Props = { value: string | undefined; onChange: (name: string | undefined) => void };

export function SiteField({ none = t('activity_all_sites'), ...props }: Props & { none?: string }) {
  const sites = readyValue(useRead(({ reader }) => reader.sites(), [])) ?? [];
  const names = sites.slice(0, MOST_SITES).map(({ site }) => site);
  return <NameField {...props} label={t('activity_site')} none={none} names={names} />;
}

export function ToolField({ site, ...props }: Props & { site: string | undefined }) {
  const tools = readyValue(useRead(({ reader }) => reader.tools(site), [site])) ?? [];
  const names = tools.slice(0, MOST_TOOLS).map(({ tool }) => tool);
  return <NameField {...props} label={t('activity_tool')} none={t('activity_all_tools')} names={names} />;
}

export function AgentField(props: Props) {
  const names = readyValue(useRead(({ reader }) => reader.agents(), [])) ?? [];
  return names.length > 0 ? (
    <NameField {...props} label={t('agents_filter')} none={t('agents_all')} names={names} />
  ) : null;
}

function NameField({ label, none, names, value, onChange }: Props & { label: string; none: string; names: string[] }) {
  // In the order of the alphabet, because an order by calls would shift under the pointer.
  const options = [...new Set(value ? [value, ...names] : names)].sort().map((name) => ({
    value: name,
    label: visible(name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name),
  }));
  return (
    <SelectField
      label={label}
      value={value ?? ''}
      options={[{ value: '', label: none }, ...options]}
      onChange={(name) => onChange(name || undefined)}
    />
  );
}
