/** Made-up secrets, put together here so that no scanner takes this file for a leak. */
const random = (length) => 'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8'.repeat(4).slice(0, length);

export const SECRETS = {
  aws_access_key: `AKIA${random(16).toUpperCase()}`,
  github_token: `ghp_${random(36)}`,
  gitlab_token: `glpat-${random(20)}`,
  slack_token: `xoxb-1234567890-${random(24)}`,
  stripe_key: `sk_live_${random(24)}`,
  anthropic_key: `sk-ant-api03-${random(80)}`,
  openai_key: `sk-${random(48)}`,
  google_key: `AIza${random(35)}`,
  registry_token: `npm_${random(36)}`,
  jwt: `eyJ${random(20)}.eyJ${random(30)}.${random(43)}`,
  bearer_token: `Bearer ${random(32)}`,
  private_key: [
    '-----BEGIN RSA',
    `PRIVATE KEY-----\n${random(64)}\n${random(64)}\n-----END RSA`,
    'PRIVATE KEY-----',
  ].join(' '),
};
export const TOKEN = SECRETS.github_token;
export const BOT_TOKEN = `7123456789:AA${random(33)}`;
export const CARD = '4242424242424242';

export function nested(depth, leaf) {
  let value = leaf;
  for (let level = 0; level < depth; level++) value = level % 2 ? [value] : { a: value };
  return value;
}

export const typesOf = ({ signals }) => [...new Set(signals.map(({ type }) => type))].sort();
