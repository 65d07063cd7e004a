import { SiteText } from '../kit/site-text';

/** Hatchway's sentence around values that may come from a file, so hidden characters in it are made visible. */
export function Sentence({ text }: { text: string }) {
  return (
    <span class="rule-sentence">
      <SiteText text={text} />
    </span>
  );
}
