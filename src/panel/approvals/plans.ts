// Which open requests share a card. Pure.
import type { Card } from '../../protocol/card';

/** One request, or the steps of a plan in the order in which they would run. */
export type Group = { key: string; steps: [Card, ...Card[]] };

/** The group that the person put a request in, by its id. Other requests go by the plan that the agent submitted. */
export type Arrangement = ReadonlyMap<string, string>;

export function groupsOf(open: Card[], arrangement: Arrangement): Group[] {
  const groups = new Map<string, Group>();
  for (const card of open) {
    const key = arrangement.get(card.id) ?? (card.plan ? `plan ${card.plan.id}` : card.id);
    const group = groups.get(key);
    if (!group) groups.set(key, { key, steps: [card] });
    else {
      const later = group.steps.findIndex(
        ({ plan }) => plan && plan.id === card.plan?.id && plan.step > card.plan.step,
      );
      group.steps.splice(later < 0 ? group.steps.length : later, 0, card);
    }
  }
  return [...groups.values()];
}

/** Joins the requests of each tab that wait now. One that comes later gets its own card, so it is never approved unread. */
export function together(waiting: Card[]): Arrangement {
  return new Map(waiting.map((card) => [card.id, `tab ${card.tabId}`]));
}

export function apart(arrangement: Arrangement, steps: Card[]): Arrangement {
  return new Map([...arrangement, ...steps.map(({ id }): [string, string] => [id, id])]);
}

export function canJoin(waiting: Card[], arrangement: Arrangement): boolean {
  return groupsOf(waiting, together(waiting)).length < groupsOf(waiting, arrangement).length;
}
