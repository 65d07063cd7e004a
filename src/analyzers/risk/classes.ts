// From the model's chances to a class. The definition's shape and hints come in here, and not in the model.
import type { RiskScan } from '../../protocol/signals';
import type { ToolDefinition } from '../../protocol/tool';
import { hintsOf } from '../hints';
import type { Chances } from '../model/model';
import { DOES, isHarm, type Reading } from './effects';
import { offersChoiceOfHarm } from './mixed-tools';
import { readName } from './name';
import { harmInFields, readForm } from './shape';

export type Finding = Pick<RiskScan, 'risk' | 'confidence' | 'reason'>;

/** Chosen on apps that the model was not trained on. A missed harm costs far more than a prompt. */
const LEAST_CHANCE = { consequential: 0.6, read: 0.8, claimedRead: 0.2 };
/** The chance of harm from which a tool asks. Harm is taken for a write far more often than for a read. */
const DOUBT = { read: 0.12, write: 0.1, admitted: 0.03 };

/** `start_checkout` mostly opens the form that a later call sends, so its name admits to less than `checkout` does. */
const OPENS_A_FLOW = /^(?:start|begin)/i;

/** The confidence of a read that rests on the site's word, and of a class that a rule and not the model gave. */
const CONFIDENCE = { claimed: 0.5, ruled: 0.9 };

const UNSURE: Finding = {
  risk: 'UNKNOWN',
  confidence: 0,
  reason: 'Hatchway is not sure from its definition whether this tool does something that is hard to undo.',
};

const rounded = (chance: number) => Math.min(0.99, Math.round(chance * 100) / 100);

/** The words are the lexicon's own, so a site cannot put its text into a reason. */
const by = (part: string, { effect, words }: Reading) =>
  `By ${part}${words ? ` (“${words}”)` : ''}, this tool ${DOES[effect]}.`;

/** What a name admits to, if it can be read in no other way: `refund_status` can. */
export function harmInName(name: string): Reading | undefined {
  const { likely, possible } = readName(name);
  return isHarm(likely?.effect) && !possible ? likely : undefined;
}

/** The model guesses even where there is nothing to read, as in a tool `x1` that is not described. */
const saysNothing = ({ name, title = '', description }: ToolDefinition) =>
  !/\p{L}{3}|\p{Lo}/u.test(`${name} ${title} ${description}`);

function byChances(definition: ToolDefinition, { read, write, consequential }: Chances): Finding {
  if (saysNothing(definition)) return UNSURE;
  const admitted = harmInName(definition.name);
  if (consequential >= LEAST_CHANCE.consequential) {
    const reason = admitted
      ? by('its name', admitted)
      : 'By its definition, this tool likely pays, commits, sends, deletes or changes access, or is otherwise hard to undo.';
    return { risk: 'CONSEQUENTIAL', confidence: rounded(consequential), reason };
  }
  const doesHarm = admitted && !OPENS_A_FLOW.test(definition.name);
  if (consequential >= DOUBT[doesHarm ? 'admitted' : read > write ? 'read' : 'write']) return UNSURE;
  if (read >= LEAST_CHANCE.read) {
    return admitted
      ? UNSURE
      : { risk: 'READ', confidence: rounded(read), reason: 'By its definition, this tool only reads.' };
  }
  const reason =
    write > read
      ? 'By its definition, this tool changes something that is easy to change back.'
      : 'By its definition, this tool may change something that is easy to change back.';
  return { risk: 'WRITE', confidence: rounded(write), reason };
}

/** What makes a tool consequential whatever the model says. */
function certainHarm(definition: ToolDefinition, reads: boolean): string | undefined {
  const shown = definition.form && readForm(definition.form);
  if (shown && isHarm(shown.effect)) return by('its form', shown);
  const taken = reads ? undefined : harmInFields(definition);
  if (taken) return by('the input it takes', { effect: taken, words: '' });
  return hintsOf(definition).includes('consequential') ? 'The site marks this tool as consequential.' : undefined;
}

/** The site says that the tool reads, or has made it a search form. */
function claimsToRead(definition: ToolDefinition): boolean {
  const { form } = definition;
  if (form && form.method !== 'get') return false;
  const searches = form && (readForm(form)?.effect === 'read' || form.fields.some(({ type }) => type === 'search'));
  return searches || hintsOf(definition).includes('read_only');
}

export function classOf(definition: ToolDefinition, chances: Chances): Finding {
  const found = byChances(definition, chances);
  const write = (reason: string): Finding => ({ risk: 'WRITE', confidence: CONFIDENCE.claimed, reason });
  const harm = certainHarm(definition, found.risk === 'READ');
  if (harm) return { risk: 'CONSEQUENTIAL', confidence: CONFIDENCE.ruled, reason: harm };
  const admitsHarm = harmInName(definition.name) !== undefined;
  // The arguments of each call tell which choice it makes.
  if (!admitsHarm && offersChoiceOfHarm(definition)) return write('What this tool does depends on its arguments.');
  const deniesReading = hintsOf(definition).includes('not_read_only');
  if (found.risk === 'READ') {
    if (deniesReading) return write('The site says that this tool does more than read.');
    if (definition.form && definition.form.method !== 'get') return write('Its form may change something.');
  }
  const mayRead = found.risk === 'UNKNOWN' && chances.read >= LEAST_CHANCE.claimedRead && !admitsHarm;
  if (mayRead && !deniesReading && claimsToRead(definition)) {
    const reason = 'The site presents this tool as one that only reads, and its definition allows for that.';
    return { risk: 'READ', confidence: CONFIDENCE.claimed, reason };
  }
  return found;
}

/** Whether the model took a tool for a read without the site's word for it. */
export const isSureRead = ({ risk, confidence }: Finding) => risk === 'READ' && confidence >= LEAST_CHANCE.read;
