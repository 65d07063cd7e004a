import type { Risk } from '../../protocol/tool';

export const HARMS = ['money', 'commitment', 'message', 'deletion', 'access', 'irreversible'] as const;
export type Harm = (typeof HARMS)[number];

/** What a verb does, from least to most. `view` changes only what is shown; `vague` depends on its object. */
export const EFFECTS = ['read', 'view', 'vague', 'write', 'create', ...HARMS] as const;
export type Effect = (typeof EFFECTS)[number];

/** An effect, and the words of the lexicon that gave it away. */
export type Reading = { effect: Effect; words: string };

export const DOES: Record<Effect, string> = {
  read: 'only reads',
  view: 'changes what the page shows',
  vague: 'may change something',
  write: 'changes something',
  create: 'adds something',
  money: 'moves money or changes how it is paid',
  commitment: 'makes or ends a commitment',
  message: 'sends something to other people',
  deletion: 'deletes something',
  access: 'touches access or credentials',
  irreversible: 'does something hard to undo',
};

export function isHarm(effect: Effect | undefined): effect is Harm {
  return effect !== undefined && EFFECTS.indexOf(effect) > EFFECTS.indexOf('create');
}

export function riskOf(effect: Effect): Risk {
  return effect === 'read' ? 'READ' : isHarm(effect) ? 'CONSEQUENTIAL' : 'WRITE';
}

export const rankOf = (effect: Effect) => Math.min(EFFECTS.indexOf(effect), EFFECTS.indexOf('money'));

/** The first of the readings with the greatest effect. */
export function gravest<T extends { effect: Effect }>(readings: (T | undefined)[]): T | undefined {
  let worst: T | undefined;
  for (const reading of readings) {
    if (reading && (!worst || rankOf(reading.effect) > rankOf(worst.effect))) worst = reading;
  }
  return worst;
}

export const changes = (effect: Effect | undefined) => effect !== undefined && rankOf(effect) >= rankOf('write');
