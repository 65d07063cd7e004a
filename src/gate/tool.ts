import type { FormField } from '../protocol/preview';
import type { Returned } from '../protocol/report';
import type { ToolDefinition } from '../protocol/tool';

/** Where the further options of a tool's `execute` are: with a `call` that a library made in the page, or here. */
export type Given = { call?: number; options?: object };

export type RunOptions = {
  signal?: AbortSignal;
  given?: Given;
  /** Hatchway repeats a read by itself, so the site is not told that an agent is at work. */
  isRepeat?: boolean;
  /** The person approved it, so a form is filled already, and does not wait for its own button. */
  approved?: boolean;
  onSubmit?(fields: string): void;
};

export type FormReading = {
  fields: FormField[];
  /** What the fields that the input does not set will send, as JSON text. Passwords are masked. */
  prefilled: string;
  /** Changes whenever anything that the form sends, or its target, does. Never leaves the gate: it holds passwords. */
  state: string;
};

export type ToolForm = {
  /** `isReal`: with what the page's `formdata` listeners add. Some send the form, so they must not hear of every call. */
  read(input: string, options?: { isReal?: boolean; isFilled?: boolean }): FormReading;
  /** Writes an input into the form, and lets the page answer, without a submit. */
  fill(input: string): Promise<void>;
};

/** A tool of this document: a site's callback or a form. */
export type Tool = {
  definition: ToolDefinition;
  /** The definition as JSON. Two tools with the same text are the same tool. */
  text: string;
  /** The page script's number for it, if its callbacks live there. */
  number?: number;
  run(input: string, options: RunOptions): Promise<Returned>;
  form?: ToolForm;
  /** Told whether the gate now holds the tool's name with the browser. */
  onListing?(listed: boolean): void;
};

/** An agent's call, by whichever way it came. */
export type Call = (name: string, input: unknown, signal?: AbortSignal, given?: Given) => Promise<Returned>;
