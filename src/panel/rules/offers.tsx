import { originsOf, type SeenTool, seenIn, unseenIn } from '../../policy/seen';
import { isOpaque } from '../../protocol/tool';
import { Button } from '../kit/buttons';
import { SiteText } from '../kit/site-text';
import { t } from '../kit/text';
import { fieldText } from './comparison-form';
import { nearestNames } from './nearest-names';
import { seenTools } from './recent';
import { namesIn } from './rule-form';

type Props = { typed: string; onChange: (text: string) => void };

function Offers({ names, typed, onChange }: Props & { names: string[] }) {
  const offered = names.includes(typed.trim()) ? [] : nearestNames(names, typed);
  if (offered.length === 0) return null;
  return (
    <div class="rule-offers small">
      <span class="muted">{t('rules_offers')}</span>
      {offered.map((name) => (
        <Button key={name} kind="link" onPress={() => onChange(name)}>
          <SiteText text={name} code fixed limit={128} />
        </Button>
      ))}
    </div>
  );
}

/** For a field that takes several names. An offer takes the place of those at its end that match nothing. */
function ListOffers({ names, typed, onChange, unseen }: Props & { names: string[]; unseen: string[] }) {
  const entries = namesIn(typed) ?? [];
  const lastPart = namesIn(typed.slice(typed.lastIndexOf(',') + 1)) ?? [];
  const wrong = lastPart.filter((entry) => unseen.includes(entry));
  if (wrong.length === 0 && lastPart.length > 0) return null;
  const kept = entries.filter((entry) => !wrong.includes(entry));
  const others = names.filter((name) => !kept.includes(name));
  return <Offers names={others} typed={wrong.join(' ')} onChange={(name) => onChange([...kept, name].join(', '))} />;
}

const sitesOf = (seen: SeenTool[]) => originsOf(seen).filter((origin) => !isOpaque(origin));

/** Those in a scope as it is typed so far or, while that matches none, all. */
function toolsIn(seen: SeenTool[], origins: string, tools = ''): SeenTool[] {
  const scopes = [
    { origins: namesIn(origins), tools: namesIn(tools) },
    { tools: namesIn(tools) },
    { origins: namesIn(origins) },
  ];
  return scopes.map((scope) => seenIn(seen, scope)).find((found) => found.length > 0) ?? seen;
}

export function SiteOffers({ isList, ...props }: Props & { isList?: boolean }) {
  const seen = seenTools.value ?? [];
  if (!isList) return <Offers {...props} names={sitesOf(seen)} />;
  const { origins } = unseenIn(seen, { scope: { origins: namesIn(props.typed) } });
  return <ListOffers {...props} names={sitesOf(seen)} unseen={origins} />;
}

export function ToolOffers({ isList, origins, ...props }: Props & { isList?: boolean; origins: string }) {
  const seen = toolsIn(seenTools.value ?? [], origins);
  const names = seen.map(({ name }) => name);
  if (!isList) return <Offers {...props} names={names} />;
  return (
    <ListOffers {...props} names={names} unseen={unseenIn(seen, { scope: { tools: namesIn(props.typed) } }).tools} />
  );
}

export function FieldOffers({ origins, tools, ...props }: Props & { origins: string; tools: string }) {
  const paths = new Set(toolsIn(seenTools.value ?? [], origins, tools).flatMap(({ fields = [] }) => fields));
  return <Offers {...props} names={[...paths].map(fieldText)} />;
}
