// What a card shows of the thing that a call is about. All of it is the site's claim, and is kept only while the card is open.
import type { Json } from './json';
import type { Change } from './preview';

/** One line, such as `Total` and `149 PLN`. A name or a sentence has no label. */
export type Fact = { label: string; value: string; isTotal?: true };

/** A read of the same tab that bears on the call. */
export type BasisRead = {
  tool: string;
  input: Json;
  result: Json;
  at: number;
  /** `record`: it shares an identifier with the call. `summary`: it shows the cart or booking. `last`: it merely came last. */
  bearing: 'record' | 'summary' | 'last';
  /** The identifiers that it shares with the call. */
  shared: string[];
  /** Hatchway has read it again for the card, and does so once more at approval. */
  repeatable: boolean;
  /** A call has changed the page since it was read. */
  isOutdated?: true;
  facts: Fact[];
};

/** `width` is that of the viewport, which decides what a page shows. */
export type PageFacts = { title: string; facts: Fact[]; width: number; at: number };

export type Stakes = { reads: BasisRead[]; page?: PageFacts };

/** Why an approved call came back to the person. `isAfterFilling`: its form holds the input by now. */
export type Drift = { changes: Change[]; isAfterFilling?: true };

/** A run of text on a page, or an element with several. */
export type TextNode = ({ text: string } | { children: TextNode[] }) & {
  role?: 'title' | 'heading' | 'item' | 'term' | 'dialog';
  /** The tool name of a form. */
  form?: string;
  /** The page's style hides it at present. */
  isHidden?: true;
};

export type PageText = { title: string; width: number; body?: TextNode };
