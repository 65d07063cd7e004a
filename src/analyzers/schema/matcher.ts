export type Spend = (steps: number) => void;

/** Gives every position at which a match can end, of those that start at one of `starts`. */
export type Matcher = (starts: Set<number>, text: string, spend: Spend) => Set<number>;

/** One character, class or anchor. A sticky native pattern without repeats cannot backtrack. */
export function atom(regex: RegExp): Matcher {
  return (starts, text, spend) => {
    spend(2 + starts.size);
    const ends = new Set<number>();
    for (const start of starts) {
      regex.lastIndex = start;
      if (regex.test(text)) ends.add(regex.lastIndex);
    }
    return ends;
  };
}

export function sequence(parts: Matcher[]): Matcher {
  return (starts, text, spend) => parts.reduce((at, part) => (at.size > 0 ? part(at, text, spend) : at), starts);
}

export function choice(options: Matcher[]): Matcher {
  return (starts, text, spend) => {
    spend(options.length * (1 + starts.size));
    const ends = new Set<number>();
    for (const option of options) for (const end of option(starts, text, spend)) ends.add(end);
    return ends;
  };
}

export function repeat(body: Matcher, least: number, most: number): Matcher {
  return (starts, text, spend) => {
    let frontier = starts;
    for (let count = 0; count < least && frontier.size > 0; count++) frontier = body(frontier, text, spend);
    spend(1 + frontier.size);
    const ends = new Set(frontier);
    // A position reached again, after more repeats, leads nowhere new.
    for (let count = least; count < most && frontier.size > 0; count++) {
      frontier = new Set([...body(frontier, text, spend)].filter((end) => !ends.has(end)));
      for (const end of frontier) ends.add(end);
    }
    return ends;
  };
}

export function lookahead(body: Matcher, wanted: boolean): Matcher {
  return (starts, text, spend) =>
    new Set([...starts].filter((start) => body(new Set([start]), text, spend).size > 0 === wanted));
}
