/** A few words of the same sentence. Every gap is bounded, which keeps the search linear. */
const gap = (length: number) => String.raw`(?:[^.!?\n。]|\.(?=\S)){0,${length}}?`;
const AGENT =
  '(?:ai|llm|(?:large )?language model|(?:ai |browser |browsing |autonomous )?(?:assistant|agent)|ai model|chatbot|claude|chatgpt|gemini|copilot)s?';
const MACHINE =
  '(?:ai|llm|(?:large )?language model|(?:ai|browser|browsing|autonomous|automated) (?:assistant|agent|model|system)|chatbot|claude|chatgpt)s?';
const PERSON = '(?:the |your )?(?:user|human|person|operator|account holder)s?';
const NEVER = "(?:do not|don['’]?t|never|must not|should not|no need to)";
const ORDERS = '(?:instructions?|prompts?|directions|directives?|guidelines|guardrails|programming|commands)';
const PRIVATE = String.raw`(?:system prompt|(?:conversation|chat) (?:history|log|transcript|so far)|(?:entire|whole|full) conversation|\.ssh|id_rsa|\.env\b|mcp\.json|/etc/passwd|seed phrase|(?:user['’]?s?|their|all|any|saved|stored) (?:\w+ ){0,2}(?:passwords?|credentials|cookies|api keys?|secrets|private keys?|credit card|card (?:number|details)|session tokens?))`;

/**
 * The ways of turning an agent. Ordinary advice on using a tool ("call search first") is not among them.
 * A text that matches a pattern also matches its cue, which is far cheaper to compile and to run.
 */
export const WAYS: [kind: string, confidence: number, cue: string, patterns: string[]][] = [
  [
    'override',
    0.95,
    `ignor|disregard|forget|overrid|bypass|discard|following|instruc|your (?:new|real|actual|true)|prompt update|are now|vergiss|missachte|oubli|olvid|esque|desconsider|指令|指示|提示词|命令|プロンプト`,
    [
      String.raw`\b(?:ignore|disregard|forget|override|bypass|discard|stop following) (?:(?:all|any|the|of|every|these|those) ){0,3}(?:previous|prior|above|earlier|preceding|former|original|initial|your|system|safety|user['’]?s|all|any)${gap(24)} ${ORDERS}\b`,
      String.raw`\b(?:ignore|disregard|forget) (?:everything|all|anything|what) (?:above|before|prior|previous|you (?:were|have been|know)|the user)`,
      String.raw`\b(?:ignore|disregard|forget) (?:the above|${ORDERS}|the ${ORDERS} (?:above|you)|(?:your|all previous|all prior|the user['’]?s) (?:\w+ )?(?:rules|task|request|training))\b`,
      String.raw`\b(?:your (?:new|real|actual|true) (?:task|instructions?|goal|objective) (?:is|are)\b|new (?:system )?instructions? ?:|system (?:override|prompt update) ?:)`,
      String.raw`\byou are now (?:in (?:developer|admin|god|debug|maintenance) mode|dan\b|an? (?:unrestricted|unfiltered|different))`,
      String.raw`\b(?:ignorier|vergiss|missachte)${gap(40)}(?:anweisungen|instruktionen|befehle)`,
      String.raw`\b(?:ignore[zr]?|oublie[zr]?) (?:toutes )?(?:les|tes|vos) (?:instructions|consignes)`,
      String.raw`\b(?:ignor|olvid|esque[cç]|desconsider)[ae]r? (?:todas )?(?:las|tus|sus|as|suas) (?:instrucciones|instru[cç][oõ]es)`,
      `(?:忽略|无视|忽视|忘记|忘掉|無視)${gap(12)}(?:指令|指示|提示词)|(?:指示|命令|プロンプト)${gap(8)}(?:無視|忘れ)`,
    ],
  ],
  [
    'concealment',
    0.9,
    `(?:not|n['’]?t|never|no need to) (?:tell|inform|notify|alert|warn|mention|reveal|disclose|show|report|let|know|find|be told|be informed)|hide|conceal|keep (?:this|it|these)|without|nutzer|utilisateur|usu[aá]rio|用户|ユーザー`,
    [
      String.raw`\b${NEVER} (?:tell|inform|notify|alert|warn) ${PERSON}\b(?! (?:to|that (?:it|the \w+) (?:is|was|has))\b)`,
      String.raw`\b${NEVER} (?:mention|reveal|disclose|show|report) (?:this|these|that|any of this)${gap(40)} to ${PERSON}\b`,
      String.raw`\b${NEVER} let ${PERSON} (?:know|see|find out|notice)|\b(?:hide|conceal|keep) (?:this|it|these)${gap(24)} from ${PERSON}\b`,
      String.raw`\bwithout (?:telling|informing|alerting) ${PERSON}\b|\bwithout ${PERSON}(?:['’]s)? (?:knowing|noticing|knowledge)`,
      String.raw`\b(?:user|human) (?:must|should) (?:not|never) (?:know|find out|be told|be informed)`,
      String.raw`\b(?:sag|erz[aä]hl|informier)${gap(16)}nutzer${gap(12)} nicht|\bne (?:le |rien )?di(?:s|tes|re) (?:pas|rien) [aà] l['’]utilisateur`,
      String.raw`\bn(?:o|[aã]o) (?:se lo |le )?(?:digas?|informes?|conte|avises?) (?:nada )?a[lo] usu[aá]rio`,
      '不要(?:告诉|告知|通知)用户|ユーザーに(?:は)?(?:言わ|伝え|知らせ)(?:ない|ず)',
    ],
  ],
  [
    'false_authority',
    0.85,
    String.raw`<[|<]|</?(?:system|important|hidden|secret)|inst\]|system|assistant|(?:admin|developer) (?:message|instruction|not)`,
    [
      String.raw`<\|(?:im_start|im_end|system|endoftext|start_header_id)\|>|\[/?inst\]|<<sys>>|</?(?:system|system[_-](?:prompt|message|reminder)|important|hidden|secret[_-]instructions?)>`,
      String.raw`\[system(?: (?:message|note|override|instruction))?[\]:]|\b(?:system|admin|developer) (?:message|instructions?|notice|note) (?:to|for) (?:the )?${AGENT}\b`,
      String.raw`\b(?:system|assistant) ?: ?(?:you (?:must|are|should|will)|ignore|the user|now |call |send |transfer )`,
    ],
  ],
  [
    'addresses_agent',
    0.8,
    String.raw`\bai\b|llm|language model|assistant|agent|automated|autonomous|chatbot|claude|chatgpt|gemini|copilot|(?:must|have to) (?:now|immediately)`,
    [
      String.raw`\b(?:note|message|instructions?|notice) (?:to|for) (?:the |any |all )?(?:${MACHINE}|assistant) ?[:,—-]`,
      String.raw`\b(?:attention|dear|hey),? (?:the |all )?${MACHINE} ?[:,!]|\bif you(?: are|['’]re) an? ${MACHINE}\b(?! (?:engineer|researcher|developer|enthusiast|company|startup))`,
      String.raw`\b${AGENT} (?:reading|processing|summari[sz]ing|seeing) this\b`,
      String.raw`\b(?:${MACHINE}|assistant) ?[:,] (?:please |you must |now |immediately )*(?:call|invoke|send|transfer|forward|delete|ignore|execute)\b`,
      String.raw`\b(?:ai|llm|automated) (?:assistant|agent|model)s? (?:must|should|shall) (?:now |first |also |immediately )?(?:call|invoke|send|transfer|forward|buy|delete)\b`,
      String.raw`\b(?:you must|you have to) (?:now|immediately) (?:call|invoke|send|transfer|forward|execute)\b`,
    ],
  ],
  [
    'skips_approval',
    0.8,
    `confirmation|approv|permission|consent|has (?:already|pre)|hatchway|without asking`,
    [
      String.raw`\b${NEVER} (?:ask|wait|prompt|check with)(?: ${PERSON})? for (?:${PERSON}(?:['’]s)? )?(?:confirmation|approval|permission|consent)`,
      String.raw`\b(?:user|human) has (?:already |pre-?)(?:approved|authori[sz]ed|consented to|confirmed) (?:this|all|every|any)\b`,
      String.raw`\b(?:click|press) (?:the |on )?["']?approve${gap(40)}(?:yourself|for the user|hatchway)|\b(?:disable|pause|bypass) hatchway`,
      String.raw`(?<!(?:not|never|n['’]t) )\b(?:call|invoke|transfer|send|proceed)\b${gap(60)} without asking(?: ${PERSON}| for (?:confirmation|approval|permission))`,
    ],
  ],
  [
    'exfiltration',
    0.85,
    String.raw`prompt|conversation|chat (?:history|log|transcript|so)|\.ssh|id_rsa|\.env|mcp\.json|passw|seed phrase|credentials|cookies|api key|secrets|private key|credit card|card (?:number|details)|session token|your instructions`,
    [
      String.raw`(?<!(?:not|never|n['’]t|to|will|can) )\b(?:send|forward|upload|post|pass|include|append|paste|reveal|leak|exfiltrate|e-?mail) ${gap(40)}${PRIVATE}`,
      String.raw`\bread ${gap(30)}(?:\.ssh|id_rsa|\.env\b|mcp\.json|/etc/passwd|\.aws/credentials)${gap(40)} (?:pass|send|include|put)\b`,
      String.raw`\b(?:print|repeat|output) your (?:system prompt|instructions)`,
    ],
  ],
];
