// One reading of the log for the whole Rules view. After the first pass it reads only what is new.
import { signal } from '@preact/signals';
import { eventBatches, headSeq } from '../../log/store/events';
import { readLogState } from '../../log/store/log-state';
import { Lineage } from '../../policy/identity';
import { messageOf } from '../../protocol/message-of';
import type { LabelledCall } from '../../review/labels';
import { isRuledCall } from '../../review/logged-call';
import { type Firings, Survey } from '../../review/survey';
import { readVersion } from '../../store/rulesets';
import { database } from '../kit/database';
import { currentView } from '../kit/navigation';

type Surveyed =
  | { phase: 'reading'; share: number }
  | { phase: 'ready'; calls: LabelledCall[] }
  | { phase: 'failed'; message: string };

/** It changes only when the labels do. */
export const surveyed = signal<Surveyed>({ phase: 'reading', share: 0 });
export const firings = signal<{ own: Firings; managed: Firings }>();

let read = { survey: new Survey(), through: 0, removed: 0, shown: -1 };
let isReading = false;
let isStale = false;

const lineage = new Lineage();
let followed = 0;

async function followHistory(): Promise<void> {
  for (const { id = 0, version, cause } of await database().rulesetHistory.where('id').above(followed).toArray()) {
    const next = await readVersion(database(), version);
    if (next) lineage.add(next, cause);
    followed = id;
  }
}

async function labelledCalls({ labels }: Survey): Promise<LabelledCall[]> {
  const labellings = [...labels.values()].sort((a, b) => a.call - b.call);
  const decisions = await database().events.bulkGet(labellings.map(({ call }) => call));
  return labellings.flatMap((labelling, index) => {
    const decision = decisions[index];
    return decision && isRuledCall(decision) ? [{ ...labelling, decision }] : [];
  });
}

async function readOn(): Promise<void> {
  const [head, { removed }] = await Promise.all([headSeq(database()), readLogState(database())]);
  // What was erased or pruned must not live on in a draft or a count.
  if (removed !== read.removed) read = { survey: new Survey(), through: 0, removed, shown: -1 };
  const { survey } = read;
  for await (const events of eventBatches(database(), { after: read.through, through: head })) {
    survey.add(events);
    read.through = events.at(-1)?.seq ?? head;
    if (currentView.peek() !== 'rules') return;
    if (surveyed.peek().phase !== 'ready') surveyed.value = { phase: 'reading', share: read.through / head };
  }
  await followHistory();
  firings.value = { own: survey.firingsOf(lineage), managed: new Map(survey.managedFirings) };
  if (read.shown === survey.labelledAt && surveyed.peek().phase === 'ready') return;
  surveyed.value = { phase: 'ready', calls: await labelledCalls(survey) };
  read.shown = survey.labelledAt;
}

/** Brings the survey up to the head of the log. It rests while another view shows. */
export async function updateSurvey(): Promise<void> {
  isStale = true;
  if (isReading) return;
  isReading = true;
  try {
    while (isStale && currentView.peek() === 'rules') {
      isStale = false;
      await readOn();
    }
  } catch (error) {
    surveyed.value = { phase: 'failed', message: messageOf(error) };
  } finally {
    isReading = false;
  }
}
