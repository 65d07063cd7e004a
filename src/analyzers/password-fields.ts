const ANYWHERE =
  /pass_?(?:word|wd|phrase|code|wort)|kennwort|geheimzahl|mot_?de_?passe|contrase[nñ]a|密码|密碼|パスワード|暗証番号|пароль|비밀번호|wachtwoord|has[łl]o|(?:api|secret|private|access|signing|encryption)_?key|(?:seed|recovery)_?(?:phrase|codes?)|(?:security|verification|backup|auth|authorization|2fa|mfa|one_?time)_?code|(?:security|secret)_?answer|(?:card|cc)_?(?:number|num|no)$/;
const WORD = /(?:^|_)(?:pwd|pw|psk|senha|clave|pin|otp|totp|cvv|cvc|csc|mnemonic|ssn)\d?(?:_|$)/;
const LAST_WORD =
  /(?:(?:^|_)(?:auth|authorization|cookies?|credentials?|jwt|bearer|session_?id)|(?:^|(?:^|_)(?:new|old|current|confirm|repeat|user|admin|root|login|db|mysql|pg|redis|smtp|mail|ftp|ssh|wifi)_)pass|secrets?|token)$/;
/** Part of every name above. It spares most fields the rest. */
const CUE =
  /pass|pw|psk|key|code|token|secret|phrase|answer|card|cc|pin|otp|cv|csc|ssn|auth|cookie|cred|jwt|bearer|session|mnemonic|kenn|geheim|contras|senha|clave|[^ -~]/i;
/** Fields that speak about a credential, or share its name, without holding one. */
const HARMLESS =
  /(?:page|next|prev|continuation|cursor|sync|delta|skip|from|to|base|quote)_?token$|(?:^|_)(?:has|is|show|require|requires)_|(?<!session)_(?:id|name|type|label|length|policy|required|enabled|count|at|url|file|path|manager|strength|rules|requirements)$/;

export const mayNamePassword = (text: string) => CUE.test(text);

/** Whether a field's name says that it holds a password or another credential. */
export function isPasswordField(key: string): boolean {
  if (!mayNamePassword(key)) return false;
  const name = key
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[ .[\]/#:*"'=()-]+/g, '_')
    .replace(/_$/, '')
    .toLowerCase();
  return (ANYWHERE.test(name) || WORD.test(name) || LAST_WORD.test(name)) && !HARMLESS.test(name);
}

const MOST_LABEL_WORDS = 6;

/** The same for a label, a path or a selector that stands beside the value: `Your PIN`, `/user/password`, `#pwd`. */
export function isPasswordLabel(label: string): boolean {
  if (label.length > 200 || label.trim().split(/\s+/).length > MOST_LABEL_WORDS) return false;
  return isPasswordField(label.replace(/(?:\/(?:\d+|-|value)|[ _-](?:field|input|box|textbox|header))+$/i, ''));
}
