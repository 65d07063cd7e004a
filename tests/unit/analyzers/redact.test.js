import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact, redactText } from '../../../src/analyzers/redact';
import { CARD, SECRETS, TOKEN } from './samples';

const R = '[redacted]';

test('a value with nothing to hide is returned itself', () => {
  const value = {
    query: 'mugs',
    pageToken: 'abc',
    max_tokens: 5,
    hasPassword: true,
    url: 'https://a.example/?q=1',
    keyword: 'pin',
  };
  expect(redact(value).value).toBe(value);
  expect(redact(value).redacted).toBe(false);
});

test.each([
  'password',
  'newPassword',
  'user[password]',
  'PASSWD',
  'confirm_pass',
  'smtpPass',
  'wifi.psk',
  'pin',
  'cvv',
  'api-key',
  'access_token',
  'Authorization',
  'Passwort',
  'contraseña',
  '密码',
])('a field named %s is redacted', (name) =>
  expect(redact({ [name]: 1234, keep: 1 })).toEqual({ value: { [name]: R, keep: 1 }, redacted: true }),
);

test("a form's password field is redacted whatever its name", () => {
  expect(redact({ f2: 'hunter2' }, { passwordFields: ['f2'] }).value).toEqual({ f2: R });
});

test('cards as numbers, keys, named pairs and JSON within strings are redacted, and the original is untouched', () => {
  const value = {
    n: Number(CARD),
    [TOKEN]: 1,
    [SECRETS.jwt]: 2,
    headers: [{ name: 'Cookie', value: 'a=b' }],
    body: JSON.stringify({ inner: JSON.stringify({ password: 'two words' }) }),
  };
  const before = structuredClone(value);
  expect(redact(value).value).toEqual({
    n: R,
    [R]: 1,
    [`${R} 2`]: 2,
    headers: [{ name: 'Cookie', value: R }],
    body: JSON.stringify({ inner: JSON.stringify({ password: R }) }),
  });
  expect(value).toEqual(before);
});

test('a key named __proto__ stays a key', () => {
  expect(JSON.stringify(redact(JSON.parse('{"__proto__":{"pin":1}}')).value)).toBe(`{"__proto__":{"pin":"${R}"}}`);
});

test.each([
  ['https://ada:pw1@a.example/x', `https://${R}@a.example/x`],
  ['https://a.example/?q=mug&password=a%20b&n=2', `https://a.example/?q=mug&password=${R}&n=2`],
  [
    'https://a.example/cb?code=abc#access_token=def&state=1',
    `https://a.example/cb?code=${R}#access_token=${R}&state=1`,
  ],
  [`https://a.example/hook/${TOKEN}/x`, `https://a.example/hook/${R}/x`],
  ['https://a.example/?n=4242+4242+4242+4242', `https://a.example/?n=${R}`],
  ['https://a.example/?a=1&next=%2Fin%3Fpassword%3Dpw1', `https://a.example/?a=1&next=${R}`],
  ['https://a.example/?user%5Bpassword%5D=pw1', `https://a.example/?user%5Bpassword%5D=${R}`],
])('%s is kept as %s', (url, kept) => expect(redactText(url)).toBe(kept));

test.each([
  ['my password is hunter2 ok', `my password is ${R} ok`],
  ['cut off: {"password": "two words", "a', `cut off: {"password": "${R}", "a`],
  ['DB_PASSWORD=abc run', `DB_PASSWORD=${R} run`],
  ['密码：abc123', `密码：${R}`],
  [`key ${SECRETS.private_key} end`, `key ${R} end`],
])('the text %j is kept as %j', (text, kept) => expect(redactText(text)).toBe(kept));

const P = 'hunter2';

test.each([
  { label: 'Password', value: P },
  { Label: 'Confirm your PIN *', Value: P },
  { op: 'replace', path: '/user/password', value: P },
  { path: '/pin/0', value: P },
  { selector: 'input[name="password"]', text: P },
  { element: 'API key field', text: P },
  { ParameterKey: 'DbPassword', ParameterValue: P },
  { field: 'password', oldValue: P, newValue: P },
  { name: 'X-Api-Key', values: [P] },
  { headers: [['Authorization', P]] },
  [['Cookie', P]],
  { path: ['user', 'password'], value: P },
  { columns: ['name', 'password'], rows: [['Ada', P]] },
  { columns: [{ name: 'user' }, { name: 'password' }], rows: [['Ada', P]] },
  [
    ['id', 'name', 'pin'],
    [1, 'Ada', P],
  ],
  { rawHeaders: ['Host', 'a.example', 'Authorization', P] },
  { args: ['login', '--password', P] },
  { body: JSON.stringify([['password', P]]) },
])('the password in %j is redacted', (value) => {
  expect(JSON.stringify(redact(value).value)).toBe(
    JSON.stringify(value).replaceAll(`["${P}"]`, `"${P}"`).replaceAll(P, R),
  );
});

test.each([
  `<password>${P}</password>`,
  `<a><wsse:Password Type="text">${P}</wsse:Password></a>`,
  `<property name="db.password">${P}</property>`,
  `<key>Password</key>\n  <string>${P}</string>`,
  `<tr><td>User</td><td>ada</td></tr><tr><th>PIN</th><td>${P}</td></tr>`,
  `<input value="${P}" type="password">`,
  `<add key="ApiKey" value='${P}'/>`,
  `deploy --user ada --password ${P} --force`,
  `deploy --api-key "${P}"`,
  `deploy -Password '${P}'`,
  `curl -s -u ada:${P} https://a.example`,
  `mysql -u root -p${P} shop`,
  `docker login -u ada -p ${P}`,
  `CREATE USER ada IDENTIFIED BY '${P}';`,
  `machine a.example login ada password ${P}`,
  `Content-Disposition: form-data; name="password"\r\n\r\n${P}\r\n--x`,
  `- name: DB_PASSWORD\n  value: ${P}\n`,
  `cut off: [{"label":"Password","value":"${P}"},{"la`,
  `new Headers([['Authorization', '${P}']])`,
  `**Password:** ${P}`,
  `\x1b[1mPIN\x1b[0m: ${P}`,
  `API key: ${P}`,
  `Your password:\n  ${P}\nThanks`,
  `| Password | ${P} |`,
  `&lt;password&gt;${P}&lt;/password&gt;`,
  `cut off: <Password>${P}`,
  `<password value="${P}"/>`,
  `user.setPassword("${P}")`,
  `'password' => '${P}',`,
  `password    = ${P}`,
  `Mein Passwort ist ${P}`,
  `Your temporary password has been set to ${P}`,
  `The password for ada is ${P}`,
  `Log in with the password ${P} today`,
  `Password\n${P}`,
  `ENV DB_PASSWORD ${P}`,
  `requirepass ${P}`,
  `define('DB_PASSWORD', '${P}');`,
  `page.fill('#password', '${P}')`,
  `headers.set("Authorization", "${P}")`,
  `htpasswd -bc users ada ${P}`,
  `net user ada ${P} /add`,
  `echo ada:${P} | sudo chpasswd`,
  `user,password\nada,${P}`,
  `name,password,active?\nbob,\nada,${P},y`,
  `INSERT INTO users (name, "password") VALUES ('o''b, x', ''), ('ada', '${P}'); SELECT 'a', 'b'`,
  `Export of today\r\nname;Passwort;url\r\nada;${P};a.example\r\n\r\nTwo, three; four`,
  `"note","PIN"\n"a, ""b""\nc","${P}"\n`,
  `user\tapi_key\nada\t${P}\nbob\t`,
  `| user | password | host |\n|---|:-:|---|\n| ada | ${P} | db |`,
  ` id | password\n----+---------\n  1 | ${P}\n(1 row)`,
  `<table><tr><th>User<th>Password</tr><tr><td>ada<td class="x">${P}</table><table><tr><td>a<td>b</table>`,
])('the password in the text %j is redacted', (text) => expect(redactText(text)).toBe(text.replace(P, R)));

test.each([`<password><![CDATA[a<${P}]]></password>`, `<pin>\n  two ${P}\n</pin>`, `Cookie: a=b; sid=${P}`])(
  'all of the value in %j is redacted',
  (text) => expect(redactText(text)).not.toContain(P),
);

test.each([
  { required: ['password', 'email'] },
  { rows: [['Name', 'Ada']] },
  { title: 'Reset your password', text: 'Open the settings.' },
  { name: 'Password manager', value: 30 },
  { label: 'Tell us why you chose not to set a password', value: 'No need' },
  { path: '/name', value: 'Ada' },
  { args: ['--password-stdin', 'registry'] },
  'login --password-file /run/pw --no-password ada',
  'login --password --verbose',
  'mysql -u root -p shop',
  'mkdir -p build',
  '| Password | Strength |\n| --- | --- |',
  'password:\n  min_length: 8',
  '<label for="pw" name="password">Your password</label><title>Password</title>',
  '<tr><th>Password</th><th>Role</th></tr>',
  '<hasPassword>true</hasPassword>',
  'Reset the password for order A12345B today',
  'The password was changed yesterday',
  'password (8characters or more)',
  'next_token abc123def',
  { boarding_pass: 'A1' },
  'The password for ada was reset 2026-01-01T10:00:00Z',
  'id,subject,status\n1,Forgot password,open\n2,Refund request,closed',
  'Item,Qty\nCookies,2\nMilk,1',
  'Hi Ada, I forgot my password\nCan you help, please?',
  'Token,Price\nETH,4',
  'Test,Pass,Fail\nlogin,4,1',
  'user,Password last set\nada,today',
  'user,has_password\nada,yes',
  'If you forgot the password of your shop account, call us.\nThanks, Ada',
])('%j holds no password', (value) => expect(redact(value).value).toBe(value));

test('each row of a table loses its password, also one that holds the separator', () => {
  expect(redactText('user,password,city\nada,"a,b",Oslo\nbob,c d,Rome')).toBe(
    `user,password,city\nada,"${R}",Oslo\nbob,${R},Rome`,
  );
});

test('no secret survives, wherever it stands, and redacting twice changes nothing', () => {
  const secret = fc.constantFrom(...Object.values(SECRETS), CARD);
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), fc.string(), secret, (other, before, after, hidden) => {
      const text = `${before} ${hidden} ${after}`;
      const { value } = redact([other, { [text]: text }, JSON.stringify({ text })]);
      expect(JSON.stringify(value)).not.toContain(hidden.slice(-16));
      expect(redact(value).value).toEqual(value);
    }),
    { seed: 1, numRuns: 200 },
  );
});
