const ANYWHERE =
  /pass_?(?:word|wd|phrase|code|wort)|kennwort|geheimzahl|mot_?de_?passe|contrase[nñ]a|密码|密碼|パスワード|暗証番号|(?:api|secret|private|access|signing|encryption)_?key|(?:seed|recovery)_?(?:phrase|codes?)|(?:security|verification|backup|auth|authorization|2fa|mfa|one_?time)_?code|security_?answer|(?:card|cc)_?(?:number|num|no)$/;
const WORD = /(?:^|_)(?:pwd|pw|senha|clave|pin|otp|totp|cvv|cvc|csc|mnemonic|ssn)\d?(?:_|$)/;
const LAST_WORD =
  /(?:(?:^|_)(?:auth|authorization|cookies?|credentials?|jwt|bearer|session_?id)|^(?:(?:new|old|user|db)_)?pass|secrets?|token)$/;
/** Part of every name above. It spares most fields the rest. */
const CUE =
  /pass|pw|key|code|token|secret|phrase|answer|card|cc|pin|otp|cv|csc|ssn|auth|cookie|cred|jwt|bearer|session|mnemonic|kenn|geheim|contras|senha|clave|[^ -~]/i;
/** Fields that speak about a credential, or share its name, without holding one. */
const HARMLESS =
  /(?:page|next|prev|continuation|cursor|sync|delta|skip|from|to|base|quote)_?token$|(?:^|_)(?:has|is|show|require|requires)_|(?<!session)_(?:id|name|type|label|length|policy|required|enabled|count|at|url)$/;

/** Whether a field's name says that it holds a password or another credential. */
export function isPasswordField(key: string): boolean {
  if (!CUE.test(key)) return false;
  const name = key
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[ .[\]-]+/g, '_')
    .replace(/_$/, '')
    .toLowerCase();
  return (ANYWHERE.test(name) || WORD.test(name) || LAST_WORD.test(name)) && !HARMLESS.test(name);
}
