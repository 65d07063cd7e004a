// The English in which a site says that a call failed, or wants an approval of its own.

const FAILED_STATUS =
  /^(error|errored|fail|failed|failure|unsuccessful|forbidden|unauthori[sz]ed|invalid|not.?found|timeout)$|(?<!\b(?:no|without))[_-](error|failed)$|^(error|failed)[_-](?!none)/i;
const REFUSED_STATUS = /^(\w+[_ -])?(declined|denied|rejected|refused)$/i;
/** Tools whose very job may be to refuse something. */
const MAY_REFUSE = /declin|deny|reject|refus|respond|review|status|rsvp|decid|decision|moderat/i;

const ASSENT = '(?:approval|confirmation|consent|authori[sz]ation|verification)';
const WHOSE = '(?:(?:user|human|manual|manager|admin|owner).?)?';
const WANTS = `${WHOSE}${ASSENT}.?(?:is.)?(?:required|needed|pending)|(?:needs?|requires?|awaiting|pending|waiting.?for).?${WHOSE}${ASSENT}`;
export const WANTS_APPROVAL = new RegExp(`^(?:${WANTS})$`, 'i');
export const SAYS_APPROVAL = new RegExp(`^\\W*(?:this \\w+ )?(?:${WANTS})\\b`, 'i');

/** What may come before the first word. A quotation mark may not, since it opens a name such as "Can't Hurt Me". */
const OPENING = String.raw`^[^\w"“'‘]*(?:(?:sorry|unfortunately|oops)\W+)?`;
const OPENS_WITH_FAILURE = new RegExp(
  String.raw`${OPENING}(?:error(?: \d{3})?\s*[:\]!.-]|error \d{3}\b|error \w+ing\b|fail(?:ed|ure)\s*(?::(?!\s*0\b)|[.!]|to\b|$)|(?:(?:we|i) (?:are |were |am |was )?)?(?:unable to|cannot|can['’]t|could(?: not|n['’]t))\b|insufficient \w+|something went wrong|an error (?:has )?occurred)`,
  'i',
);
const NAMES_ERROR = /^\W*[A-Z]\w*Error\b\s*[:\]]/;
/** A cross also marks what was meant to go. */
const CROSSED = /^\s*❌(?!(?:(?!\bnot\b|n['’]t\b|fail).)*\b(?:cancell?ed|deleted|removed)\b)/i;

/** The thing that failed: `Your card was`, `Payment of $20`. No word of it tells of a deed, as in `Cleared failed jobs`. */
const SUBJECT = String.raw`(?!\d)(?:(?!(?:no|none|nothing|not|never|as|to|that|which|because|sent|paid|\w+ed)\b)(?:[a-z]+|[#$€£]?[\w-]*\d[\d.,]*) ){0,5}`;
const saying = (verbs: string) =>
  new RegExp(
    String.raw`${OPENING}${SUBJECT}(?:${verbs})(?=\s*(?:[^\w\s-]|- |$)| (?:by|because|due|for|with|at|after|to)\b)(?!:\s*0\b)`,
    'i',
  );
const THING_FAILED = saying(
  String.raw`failed|unsuccessful|not found|could(?: not|n['’]t) be \w+|(?:was not|wasn['’]t) (?:processed|completed|placed|sent|saved|successful)|did(?: not|n['’]t) go through`,
);
const THING_REFUSED = saying('declined|denied');

export const isFailedStatus = (status: string, tool: string) =>
  FAILED_STATUS.test(status) || (REFUSED_STATUS.test(status) && !MAY_REFUSE.test(tool));

/** Prose is read by how it begins only: further on, the same words may be about anything. */
export function saysFailed(text: string, tool: string): boolean {
  const hasFailed = [OPENS_WITH_FAILURE, NAMES_ERROR, CROSSED, THING_FAILED].some((words) => words.test(text));
  return hasFailed || (THING_REFUSED.test(text) && !MAY_REFUSE.test(tool));
}
