import type { FormField } from '../protocol/preview';
import type { Returned } from '../protocol/report';
import type { ToolDefinition } from '../protocol/tool';

export type RunOptions = {
  signal?: AbortSignal;
  /** The person approved it, so a form does not wait for its own button. */
  approved?: boolean;
  onSubmit?(fields: string): void;
};

export type FormReading = {
  fields: FormField[];
  /** Changes whenever any value of the form, or its target, does. Never leaves the gate: it holds passwords. */
  state: string;
};

/** A tool of this document: a site's callback or a form. */
export type Tool = {
  definition: ToolDefinition;
  /** The definition as JSON. Two tools with the same text are the same tool. */
  text: string;
  /** The page script's number for it, if its callbacks live there. */
  number?: number;
  run(input: string, options: RunOptions): Promise<Returned>;
  readForm?(input: string): FormReading;
  /** Told whether the gate now holds the tool's name with the browser. */
  onListing?(listed: boolean): void;
};

/** An agent's call, by whichever way it came. */
export type Call = (name: string, input: unknown, signal?: AbortSignal) => Promise<Returned>;
