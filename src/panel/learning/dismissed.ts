// A dismissal changes no policy, so the panel keeps it for itself. It holds digests, and so names no site.
import { signal } from '@preact/signals';
import { z } from 'zod';
import { parseJson } from '../../protocol/json';

const KEY = 'dismissed-drafts';
const changed = signal<string[]>();

export function dismissedIds(): string[] {
  return changed.value ?? z.array(z.string()).safeParse(parseJson(localStorage.getItem(KEY) ?? '')).data ?? [];
}

export function setDismissed(ids: string[]): void {
  changed.value = ids;
  localStorage.setItem(KEY, JSON.stringify(ids));
}
