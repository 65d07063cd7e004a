// Which rule of one version is which rule of another. Hatchway never gives an id twice, but files bring their own ids,
// and two people's files may well both have a `deny-1`.
import { canonical } from '../protocol/canonical';
import { digestOfText } from '../protocol/digest';
import { coversTools, shareOrigin } from './covers-scope';
import type { Rule } from './rule';
import type { Versioned } from './ruleset';

const LONGEST_STEM = 70;

/** For a rule that is written in the panel, such as `deny-3f9a1c07`. */
export function newRuleId(stem: string, unique: string = crypto.randomUUID()): string {
  return `${stem.slice(0, LONGEST_STEM)}-${unique.slice(0, 8)}`;
}

/** What a rule says, whatever it is called and whether or not it is paused. */
export function contentOf({ id, stage, resumes_as, ...content }: Rule): string {
  return canonical(content);
}

/** For a rule whose id is taken. The same rule always gets the same one, so that it is known when it comes again. */
export function withOwnId(rule: Rule): Rule {
  return { ...rule, id: newRuleId(rule.id, digestOfText(contentOf(rule))) };
}

function subjectsOf({ when = {} }: Rule): string[] {
  const { risk, signals = [], arguments: comparisons = [], rate } = when;
  const subjects = [
    risk && 'risk',
    rate && 'rate',
    ...signals.map(({ type }) => type),
    ...comparisons.map(({ path }) => path),
  ];
  return subjects.filter((subject) => subject !== undefined);
}

/** Both are about some of the same tools on some of the same sites, and test something in common. */
function isAboutTheSame(a: Rule, b: Rule): boolean {
  const [tools, others] = [a.scope?.tools, b.scope?.tools];
  const hasAny = (wide: string[], narrow: string[]) => narrow.some((tool) => coversTools(wide, [tool]));
  const sharesTool = tools && others ? hasAny(tools, others) || hasAny(others, tools) : tools === others;
  const [tested, testedToo] = [subjectsOf(a), subjectsOf(b)];
  const sharesTest =
    tested.length > 0 && testedToo.length > 0
      ? tested.some((one) => testedToo.includes(one))
      : !!tools || a.when === b.when;
  return sharesTool && sharesTest && shareOrigin(a.scope?.origins, b.scope?.origins);
}

/** These bring a whole ruleset from elsewhere, so an id alone does not show that a rule is the same. */
const WHOLESALE = ['import', 'rollback', 'mirror', 'managed'];

/** For each rule of `after` that was there before, what it was. `cause` is that of the change. */
export function predecessors(before: Rule[], after: Rule[], cause: string): Map<Rule, Rule> {
  const old = new Map(before.map((rule) => [rule.id, rule]));
  const found = new Map<Rule, Rule>();
  const newcomers = after.filter(({ id }) => !old.has(id));
  // A preset's rule that the person had changed makes way for the next preset's, under an id of its own.
  for (const rule of newcomers) {
    const renamed = old.get(rule.id.replace(/-[\da-f]{8}$/, ''));
    if (!renamed || cause !== 'preset' || withOwnId(renamed).id !== rule.id) continue;
    found.set(rule, renamed);
    old.delete(renamed.id);
  }
  for (const rule of after) {
    const namesake = old.get(rule.id);
    if (!namesake) continue;
    const isSame =
      !WHOLESALE.includes(cause) || contentOf(namesake) === contentOf(rule) || isAboutTheSame(namesake, rule);
    if (isSame) found.set(rule, namesake);
  }
  return found;
}

/** Follows each rule through the history of a ruleset, and gives it one number for all its versions. */
export class Lineage {
  private readonly versions = new Map<string, Map<string, number>>();
  /** By id and content, so that a rule that comes back is known. */
  private readonly known = new Map<string, number>();
  private latest: Versioned | undefined;
  private count = 0;

  /** Takes the versions in the order in which they came into force. */
  add(next: Versioned, cause: string): void {
    const { latest } = this;
    this.latest = next;
    if (this.versions.has(next.version)) return;
    const earlier = predecessors(latest?.ruleset.rules ?? [], next.ruleset.rules, cause);
    const inherited = (rule: Rule) => this.identityOf(latest?.version ?? '', earlier.get(rule)?.id ?? '');
    const taken = new Set(next.ruleset.rules.map(inherited));
    const identities = new Map<string, number>();
    for (const rule of next.ruleset.rules) {
      const key = `${rule.id} ${contentOf(rule)}`;
      const returned = this.known.get(key);
      const identity = inherited(rule) ?? (returned === undefined || taken.has(returned) ? ++this.count : returned);
      taken.add(identity);
      identities.set(rule.id, identity);
      this.known.set(key, identity);
    }
    this.versions.set(next.version, identities);
  }

  /** The identities of the latest version's rules, by their ids. */
  present(): Map<string, number> {
    return this.versions.get(this.latest?.version ?? '') ?? new Map();
  }

  identityOf(version: string, id: string): number | undefined {
    return this.versions.get(version)?.get(id);
  }
}
