import { GATE_MARK, type UnguardedCause } from '../protocol/guard-status';
import { LIMITS } from '../protocol/limits';
import { RESERVED_PREFIX } from '../protocol/tool';
import type { Departure } from './departure';
import { listedTools, type ModelContext } from './model-context';
import type { ToolList } from './tool-list';
import type { WorkerLink } from './worker-link';

/** Reading the browser's list is as dear as the list is long, and each registration is a change. */
const CHECK_MS = 150;

/** False if this document has a gate already. */
export function claimDocument(): boolean {
  return !(GATE_MARK in document) && Reflect.set(document, GATE_MARK, false);
}

/** A tool is this gate's to report if it is in this document, or in a child frame that has no gate. */
function isOurs(source: Window | undefined): boolean {
  try {
    return source === window || (source?.parent === window && !(GATE_MARK in source.document));
  } catch {
    return false;
  }
}

/** Finds tools that are listed although the gate did not list them. */
export function createUnguardedWatch(
  toolList: ToolList,
  link: WorkerLink,
  departure: Departure,
  beforeInstall: boolean,
) {
  let known = new Map<string, UnguardedCause>();
  let apis: [string, UnguardedCause][] = [];
  let told = new Set<string>();
  let isDue = false;
  let isLate = false;
  let changes = 0;
  const any = () => known.size + apis.length > 0;

  /** Each tool is new to the log once, however many workers are told of it. */
  function tell(): void {
    link.tell();
    if (!link.isOpen()) return;
    const all = [...apis, ...known].slice(0, LIMITS.toolsPerDocument);
    link.tell({
      type: 'unguarded',
      tools: all.map(([name, cause]) => ({ name, cause, isNew: !told.has(name) })),
    });
    told = new Set(all.map(([name]) => name));
  }

  function update(names: string[], late: boolean): void {
    const causeOf = (name: string): UnguardedCause => {
      if (beforeInstall) return 'before_install';
      if (name.toLowerCase().startsWith(RESERVED_PREFIX)) return 'reserved_name';
      return known.get(name) ?? (late ? 'late_api' : 'bypass');
    };
    const found = new Map(names.slice(0, LIMITS.toolsPerDocument).map((name) => [name.slice(0, 128), causeOf(name)]));
    const same = found.size === known.size && [...found.keys()].every((name) => known.has(name));
    known = found;
    if (!same) tell();
  }

  /** `adopt` gets the first look at the strays, because a form among them can still be taken over. */
  async function check(context: ModelContext, adopt: () => void, late: boolean): Promise<void> {
    const revision = toolList.revision();
    const listed = await listedTools(context).catch(() => undefined);
    if (!listed) return;
    const strays = () =>
      listed
        .filter((tool) => isOurs(tool.window) && !(tool.window === window && toolList.lists(tool.name)))
        .map((tool) => tool.name);
    if (strays().length) adopt();
    // After a change of the list the list may name a tool that the gate has just taken down.
    if (toolList.revision() === revision) update(strays(), late);
    else checkSoon(context, adopt, late);
  }

  function checkSoon(context: ModelContext, adopt: () => void, late = false): void {
    isLate ||= late;
    if (isDue) return;
    isDue = true;
    const run = () => {
      isDue = false;
      check(context, adopt, isLate);
      isLate = false;
    };
    // Chromium 156 crashes, with all its windows, if a document asks for the list just as the next one replaces it.
    setTimeout(departure.whenStaying, CHECK_MS, run);
  }

  return {
    checkSoon,
    onChange(context: ModelContext, adopt: () => void): void {
      // More changes than the gate has made: one may be a form that the browser has just listed, and must not wait.
      if (++changes > toolList.revision() || !isDue) adopt();
      changes = Math.min(changes, toolList.revision());
      checkSoon(context, adopt);
    },
    any,
    retell: () => any() && tell(),
    /** For what the page script reads from a polyfill. No reload would have that wrapped sooner, so it is never `late`. */
    compare: (names: string[]) =>
      update(
        names.filter((name) => typeof name === 'string' && !toolList.lists(name)),
        false,
      ),
    setApis(isUnwrapped: boolean, unknown: string[]): void {
      apis = unknown.map((path) => [path.slice(0, 128), 'unknown_api']);
      if (isUnwrapped) apis.unshift(['document.modelContext', 'unwrapped_api']);
      tell();
    },
  };
}
