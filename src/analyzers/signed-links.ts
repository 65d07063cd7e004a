import { type Finding, matchesOf } from './finding';

const LINK = /https?:\/\/[^\s"'<>]+/g;
const SIGNATURE = /[?&;](?:X-Amz-)?Signature=/i;
const KEY_PARAMETER = /[?&;](?:X-Amz-Credential|AWSAccessKeyId)=[^&]*/gi;
const FILE = /^https?:\/\/[^/?]+\/[^?]*\.\w{2,5}\?/;
const TOKEN_PARAMETER = /[?&;](?:token|jwt)=[^&]*/gi;

/** Drops the key id or token of a presigned link, which opens one file for a while and is meant to be handed on. */
export function outsideSignedLinks(findings: Finding[], text: string): Finding[] {
  if (findings.length === 0) return findings;
  const starts = new Set<string>();
  for (const { 0: link, index } of matchesOf(LINK, text)) {
    const parts = [
      { kind: 'aws_access_key', found: SIGNATURE.test(link) ? matchesOf(KEY_PARAMETER, link) : [] },
      { kind: 'jwt', found: FILE.test(link) ? matchesOf(TOKEN_PARAMETER, link) : [] },
    ];
    for (const { kind, found } of parts) {
      for (const parameter of found) starts.add(`${kind} ${index + parameter.index + parameter[0].indexOf('=') + 1}`);
    }
  }
  return findings.filter(({ kind, span }) => !starts.has(`${kind} ${span[0]}`));
}
