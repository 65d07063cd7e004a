import type { Json } from './json';
import type { Risk } from './tool';

/** A value that a call leaves out and the site fills in: a default of the schema, or what a form already holds. */
export type Default = { path: string; value: Json };

/** Stands for the name of an operation that cannot be read. No tool has it. */
export const UNNAMED = '?';

/** An operation as a card shows it. Only one that the page has registered has a `description`. */
export type ShownOperation = { name: string; description?: string; risk: Risk; times: number; defaults: Default[] };
